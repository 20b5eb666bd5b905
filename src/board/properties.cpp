#include "board/properties.h"

#include <cstdlib>
#include <utility>

namespace jouseki::inline board {

// The group grows by its nearest stone each time, and the gap is the longest of those steps.
int gap_of(Key position) {
  const int size = stones_in(position);
  std::array<std::pair<int, Cell>, kMaxMoves> outside{};  // each with its distance from the group
  for (int i = 0; i < size; ++i) outside[i] = {i == 0 ? 0 : kCells, stone_in(position, i)};
  int gap = 0;
  for (int joined = 0; joined < size; ++joined) {
    std::iter_swap(&outside[joined], std::min_element(&outside[joined], outside.data() + size));
    gap = std::max(gap, outside[joined].first);
    const Offset from = offset_of(outside[joined].second);
    for (int i = joined + 1; i < size; ++i) {
      const Offset to = offset_of(outside[i].second);
      const int distance = std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
      outside[i].first = std::min(outside[i].first, distance);
    }
  }
  return gap;
}

}  // namespace jouseki::inline board
