#include "rows/indexing.h"

#include <fmt/format.h>

#include "base/typed_error.h"
#include "base/units.h"
#include "jouseki/count.h"
#include "rules/squares.h"

namespace jouseki::rows {

bool quick_to_index(const Ending& ending) {
  // Counting takes the last move in bulk, so its time goes with the positions before that move.
  constexpr std::uint64_t kMaxParents = 30'000'000'000;
  std::vector<int> squares = rules::sorted_squares(ending);
  squares.pop_back();
  return squares.empty() || count(Ending(squares, ending.board())).variants <= kMaxParents;
}

void check_quick_to_index(const Rule& rule, const Ending& ending) {
  if (quick_to_index(ending)) return;
  throw TypedError(NotCounted{rule},
                   fmt::format("numbering the {} of {} would take more than a minute or so",
                               counted(count(ending).variants, "variant"), ending.to_string()));
}

}  // namespace jouseki::rows
