#include "select/filter_options.h"

namespace jouseki::select {

std::optional<counting::Pattern> FilterOptions::pattern(const Ending& ending) const {
  counting::Pattern wanted{.span = span};
  if (after) wanted.through.push_back(*after);
  if (opening == nullptr) return wanted;
  const Position start = opening->position(ending.board());
  if (ending.moves() < start.size()) return {};
  for (int move = 0; move < start.size(); ++move) {
    if (ending.board().square_of(start[move]) > ending.squares()[move]) return {};
  }
  wanted.through.push_back(start);
  return wanted;
}

}  // namespace jouseki::select
