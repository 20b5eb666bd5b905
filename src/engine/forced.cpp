#include "engine/forced.h"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "board/properties.h"

namespace jouseki::engine {
namespace {

using scores::Ruleset;

enum class Stone : std::uint8_t { none, black, white };

// A board with stones on it. Each question is about a point as if the colour had played there.
class Grid {
 public:
  Grid(Board board, Ruleset ruleset) : board_(board), ruleset_(ruleset) {}

  Grid with(Point point, Stone stone) const {
    Grid next = *this;
    next.stones_[point] = stone;
    return next;
  }

  // The empty points on which the colour would make five.
  std::vector<Point> winning_points(Stone colour) const {
    std::vector<Point> points;
    for (int index = 0; index < board_.points(); ++index) {
      const auto point = static_cast<Point>(index);
      if (stones_[point] == Stone::none && makes_five(point, colour)) points.push_back(point);
    }
    return points;
  }

  // Renju forbids Black an overline, two fours or two threes, unless the move makes five.
  bool is_forbidden(Point point) const {
    if (ruleset_ != Ruleset::renju || makes_five(point, Stone::black)) return false;
    int fours = 0;
    int threes = 0;
    for (const Offset direction : kDirections) {
      if (run_through(point, direction, Stone::black) > 5) return true;
      const std::vector<int> ends = steps_to_five(point, direction);
      fours += is_straight_four(ends) ? 1 : static_cast<int>(ends.size());
      if (ends.empty() && makes_three(point, direction)) ++threes;
    }
    return fours > 1 || threes > 1;
  }

 private:
  // The point so many steps away, if it is on the board and has that stone.
  std::optional<Point> holding(Stone stone, Point from, Offset direction, int steps) const {
    const int column = board_.column(from) + steps * direction.x;
    const int row = board_.row(from) + steps * direction.y;
    if (!board_.contains(column, row) || stones_[board_.point(column, row)] != stone) return {};
    return board_.point(column, row);
  }

  int run_through(Point point, Offset direction, Stone colour) const {
    int run = 1;
    for (const int sign : {-1, 1}) {
      for (int steps = sign; holding(colour, point, direction, steps); steps += sign) ++run;
    }
    return run;
  }

  bool makes_five(Point point, Stone colour) const {
    const bool overline_wins =
        ruleset_ == Ruleset::freestyle || (ruleset_ == Ruleset::renju && colour == Stone::white);
    return std::ranges::any_of(kDirections, [&](Offset direction) {
      const int run = run_through(point, direction, colour);
      return run == 5 || (run > 5 && overline_wins);
    });
  }

  // Where one more black stone would make exactly five through the point, in ascending steps.
  std::vector<int> steps_to_five(Point point, Offset direction) const {
    std::vector<int> found;
    for (int steps = -4; steps <= 4; ++steps) {
      const auto next = steps == 0 ? std::nullopt : holding(Stone::none, point, direction, steps);
      if (next && with(*next, Stone::black).run_through(point, direction, Stone::black) == 5) {
        found.push_back(steps);
      }
    }
    return found;
  }

  static bool is_straight_four(const std::vector<int>& ends) {
    return ends.size() == 2 && ends[1] - ends[0] == 5;
  }

  // A three is a line that one more move, itself allowed, turns into a straight four.
  bool makes_three(Point point, Offset direction) const {
    const Grid played = with(point, Stone::black);
    for (int steps = -3; steps <= 3; ++steps) {
      const auto next = played.holding(Stone::none, point, direction, steps);
      if (next && is_straight_four(with(*next, Stone::black).steps_to_five(point, direction)) &&
          !played.makes_five(*next, Stone::black) && !played.is_forbidden(*next)) {
        return true;
      }
    }
    return false;
  }

  Board board_;
  Ruleset ruleset_;
  std::array<Stone, Board().points()> stones_{};
};

Stone colour_of_move(std::size_t index) { return index % 2 == 0 ? Stone::black : Stone::white; }

}  // namespace

Forced what_is_forced(Board board, std::span<const Point> moves, Ruleset ruleset) {
  constexpr std::size_t kMovesToAFour = 7;
  if (moves.size() < kMovesToAFour) return {};
  Grid grid(board, ruleset);
  for (std::size_t i = 0; i < moves.size(); ++i) grid = grid.with(moves[i], colour_of_move(i));

  const Stone mover = colour_of_move(moves.size());
  if (!grid.winning_points(mover).empty()) return {Forced::Kind::win};
  const std::vector<Point> threats = grid.winning_points(colour_of_move(moves.size() + 1));
  if (threats.empty()) return {};
  if (threats.size() > 1 || (mover == Stone::black && grid.is_forbidden(threats[0]))) {
    return {Forced::Kind::loss};
  }
  return {Forced::Kind::block, threats[0]};
}

}  // namespace jouseki::engine
