#include "rows/indexing.h"

#include <fmt/format.h>

#include "base/text.h"
#include "base/units.h"
#include "jouseki/count.h"
#include "jouseki/error.h"
#include "rules/squares.h"

namespace jouseki::rows {

bool quick_to_index(const Ending& ending) {
  // Counting takes the last move in bulk, so its time goes with the positions before that move.
  constexpr std::uint64_t kMaxParents = 30'000'000'000;
  std::vector<int> squares = rules::sorted_squares(ending);
  squares.pop_back();
  return squares.empty() || count(Ending(squares, ending.board())).variants <= kMaxParents;
}

void require_quick_to_index(const Rule& rule, const Ending& ending) {
  if (quick_to_index(ending)) return;
  const Board board = rule.board();
  throw InputError(fmt::format(
      "numbering the {} of {} would take more than a minute or so. Count them once, with\n"
      "  jouseki enumerate {}{} --counts-only --out DIR\nand give that run in place of the rule",
      counted(count(ending).variants, "variant"), ending.to_string(), shell_word(rule.to_string()),
      board == Board() ? "" : fmt::format(" --board {}", board.size())));
}

}  // namespace jouseki::rows
