#include "jouseki/variants.h"

#include "enumerate/variants.h"

namespace jouseki {

void enumerate::for_each_position(const Layout& layout, const Block& block, std::uint64_t first,
                                  std::uint64_t last,
                                  const std::function<void(const Position&)>& visit) {
  Stones stones = block.stones;
  std::uint64_t row = 0;
  const int lasts = block.lasts.size();
  block.parents.for_each([&](Cell parent) {
    const std::uint64_t start = row;
    row += block.lasts.contains(parent) ? lasts - 1 : lasts;
    if (row <= first || start >= last) return;
    Bitboard children = block.children(parent);
    if (row > last) children &= Bitboard::below(children.nth(static_cast<int>(last - start)));
    if (start < first) children -= Bitboard::below(children.nth(static_cast<int>(first - start)));
    if (layout.moves() > 1) stones[layout.moves() - 2] = parent;
    layout.for_each_last(stones, children, visit);
  });
}

void for_each_variant(const Ending& ending, const std::function<void(const Position&)>& visit) {
  const enumerate::Layout layout(ending);
  const auto visit_block = [&](const enumerate::Block& block) {
    enumerate::for_each_position(layout, block, 0, block.rows(), visit);
    return true;
  };
  enumerate::walk(rules::Limits(ending), enumerate::Node::of(kEmptyKey), visit_block);
}

void for_each_variant(const Rule& rule, const std::function<void(const Position&)>& visit) {
  for (const Ending& ending : rule.endings()) for_each_variant(ending, visit);
}

}  // namespace jouseki
