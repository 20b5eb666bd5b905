#include "export/opening_cache.h"

#include <utility>

namespace jouseki::exporting {

OpeningCache::OpeningCache(Ending ending) : ending_(std::move(ending)), entries_(1 << kBits) {
  const Board board = ending_.board();
  for (int number = 0; number < board.points(); ++number) {
    const auto point = static_cast<Point>(number);
    const int side = board.square_of(point);
    kinds_[point] = static_cast<std::uint8_t>(side <= 5 ? cell_of(board, point) + 1 : side * side);
  }
}

}  // namespace jouseki::exporting
