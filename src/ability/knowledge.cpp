#include "ability/knowledge.h"

#include <algorithm>
#include <utility>

namespace jouseki::ability {

Knowledge::Knowledge(const Rule& rule, int shift, std::optional<Theory> expert)
    : board_(rule.board()), max_stones_(rule.moves()), shift_(shift), expert_(std::move(expert)) {
  for (const Ending& ending : rule.endings()) {
    for (int moves = 1; moves <= ending.moves(); ++moves) {
      on_the_way_[moves].emplace_back(rules::start_of(ending, moves));
    }
  }
}

void Knowledge::add(const Stones& stones, int size) {
  if (std::exchange(last_added_[size], stones) == stones) return;
  if (shift_ == 0) {
    keep_if_on_the_way(stones, size);
  } else if (shifted_.insert(key_of(stones, size))) {
    // The shifts of a position's images are the images of its shifts.
    add_shifts(stones, size);
  }
}

void Knowledge::add_shifts(const Stones& stones, int size) {
  const int edge = board_.size() / 2;
  Offset least{-shift_, -shift_};
  Offset most{shift_, shift_};
  for (int i = 0; i < size; ++i) {
    const Offset at = offset_of(stones[i]);
    least = {std::max(least.x, -edge - at.x), std::max(least.y, -edge - at.y)};
    most = {std::min(most.x, edge - at.x), std::min(most.y, edge - at.y)};
  }
  for (int x = least.x; x <= most.x; ++x) {
    for (int y = least.y; y <= most.y; ++y) {
      Stones moved{};
      for (int i = 0; i < size; ++i) {
        const Offset at = offset_of(stones[i]);
        moved[i] = cell_of(board_, point_at(board_, {at.x + x, at.y + y}));
      }
      keep_if_on_the_way(moved, size);
    }
  }
}

void Knowledge::keep_if_on_the_way(const Stones& stones, int size) {
  const auto images = pack_images(stones, size);
  const auto passes = [&](const rules::Limits& test) { return test.admit(images[0]); };
  if (std::ranges::none_of(on_the_way_[size], passes)) return;
  arriving_.push_back(std::ranges::min(images));
  constexpr std::size_t kBatch = 64;
  if (arriving_.size() == kBatch) settle();
}

void Knowledge::settle() const {
  positions_.insert(arriving_);
  arriving_.clear();
}

}  // namespace jouseki::ability
