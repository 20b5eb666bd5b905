#include "jouseki/variants.h"

#include "enumerate/layout.h"
#include "enumerate/walk.h"

namespace jouseki {

void for_each_variant(const Ending& ending, const std::function<void(const Position&)>& visit) {
  const enumerate::Layout layout(ending);
  enumerate::walk(
      rules::Limits(ending), enumerate::Node::of(kEmptyKey), [&](const enumerate::Block& block) {
        block.for_each_row(ending.moves(), [&](const Stones& row) { visit(layout.position(row)); });
        return true;
      });
}

void for_each_variant(const Rule& rule, const std::function<void(const Position&)>& visit) {
  for (const Ending& ending : rule.endings()) for_each_variant(ending, visit);
}

}  // namespace jouseki
