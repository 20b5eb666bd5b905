#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "board/key.h"
#include "jouseki/rule.h"
#include "rules/fault.h"
#include "rules/squares.h"

namespace jouseki {
namespace {

using rules::RuleFault;

void check_side(const std::vector<int>& squares, int move, Board board) {
  const auto fail = [&](const std::string& message) {
    throw RuleFault(message, RuleFault::Part::side, move);
  };
  const int side = squares[move];
  if (move >= kMaxMoves) fail("an opening has at most 8 moves");
  if (side > board.size()) {
    fail(fmt::format("a square of side {0} does not fit the {1}x{1} board; use at most {1}", side,
                     board.size()));
  }
  if (side < 1) fail("a square needs a side of at least 1");
  if (side % 2 == 0) {
    fail(fmt::format("a central square has an odd side; use {} or {}", side - 1, side + 1));
  }
  // Any larger square has room for all eight stones.
  if (side == 1 && std::count(squares.begin(), squares.begin() + move, 1) > 0) {
    fail("the rule has no variant, as two stones would need the centre; use 3 or more here");
  }
}

}  // namespace

Ending::Ending(std::vector<int> squares, Board board)
    : squares_(std::move(squares)), board_(board) {
  if (squares_.empty()) {
    throw RuleFault("an opening needs a first move; start with a side such as 1",
                    RuleFault::Part::side);
  }
  for (int move = 0; move < moves(); ++move) check_side(squares_, move, board_);
}

bool Ending::contains(const Position& position) const {
  return position.board() == board_ &&
         rules::Limits(*this).admit(pack(stones_of(position), position.size()));
}

Position Ending::in_move_order(const Position& position) const {
  assert(contains(position));
  const Key sorted = pack(stones_of(position), moves());
  const auto move = rules::move_of_place(*this);
  std::array<Point, kMaxMoves> line{};
  for (int place = 0; place < moves(); ++place) {
    line[move[place]] = point_of(board_, stone_in(sorted, place));
  }
  return {board_, std::span(line).first(squares_.size())};
}

std::string Ending::to_string() const { return fmt::format("({})", fmt::join(squares_, ",")); }

}  // namespace jouseki
