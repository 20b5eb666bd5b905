#include "protocol/squares_diagram.h"

#include <fmt/format.h>

#include <algorithm>

#include "board/cells.h"

namespace jouseki::protocol {

Diagram squares_of(const Rule& rule) {
  const std::vector<int>& sides = rule.squares();
  Diagram diagram{.position = Position(rule.board()),
                  .title = rule.to_string(),
                  .caption = {rule.to_string(), legend_of_squares(rule) + "."}};
  for (int move = 0; move < rule.moves(); ++move) {
    const int reach = sides[move] / 2;
    const auto earlier =
        static_cast<int>(std::count(sides.begin(), sides.begin() + move, sides[move]));
    if (earlier == 0) diagram.squares.push_back(sides[move]);
    const int edge = std::max(1, 2 * reach);
    const Symmetry turn = 2 * (earlier / edge);
    const Offset on_rim = image(turn, Offset{earlier % edge - reach, reach});
    diagram.labels.push_back({point_at(rule.board(), on_rim), std::to_string(move + 1)});
  }
  return diagram;
}

std::string legend_of_squares(const Rule& rule) {
  return fmt::format("Each move lies on or inside the outline that bears its number{}",
                     rule.anywhere() ? ", unless offered" : "");
}

}  // namespace jouseki::protocol
