// A picture of a board, as text for a terminal or as SVG.
//
//   Diagram{.position = position, .squares = {7}, .crop = 9}.to_text()
#pragma once

#include <string>
#include <vector>

#include "jouseki/position.h"

namespace jouseki::inline board {

struct Diagram {
  struct Label {
    Point point;
    std::string text;  // A terminal has room for three columns of it.
  };

  // The stones, which are numbered in the order of play. It also gives the board.
  Position position{};
  // The sides of central squares to outline.
  std::vector<int> squares{};
  // Empty points to highlight, such as those where the next stone may go.
  std::vector<Point> marked{};
  // Empty points to name, such as offered stones.
  std::vector<Label> labels{};
  // Show only the central square of this side, widened to hold all of the above. 0 shows the board.
  int crop = 0;
  // What an SVG tells a screen reader or a tooltip. The default is the moves.
  std::string title{};
  // Lines of text under an SVG's board.
  std::vector<std::string> caption{};

  // Lines that each end in a newline. Black's stones are X1, X3 ..., White's are O2, O4 ..., a
  // marked point is +, and an outline runs through its square's outermost points.
  std::string to_text() const;
  // An <svg> element with no ids and no style sheet, so that a page can hold any number of them.
  // It has a natural size, and scales to any that CSS gives it.
  std::string to_svg() const;
  // The contents of an .svg file.
  std::string to_svg_file() const;
};

}  // namespace jouseki::inline board
