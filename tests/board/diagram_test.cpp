#include "board/diagram.h"

#include <gtest/gtest.h>

namespace jouseki {
namespace {

TEST(Diagram, ShowsStonesOutlinesMarksAndLabelsAsText) {
  const Board board(5);
  const Diagram diagram{.position = Position::parse("c3 a1", board),
                        .squares = {3},
                        .marked = {board.parse("e5"), board.parse("c2")},
                        .labels = {{board.parse("a5"), "long"}}};
  EXPECT_EQ(diagram.to_text(),
            " 5 lon ·  ·  ·  +\n"
            " 4  ·  ┌──┬──┐  ·\n"
            " 3  ·  ├  X1 ┤  ·\n"
            " 2  ·  └──+──┘  ·\n"
            " 1  O2 ·  ·  ·  ·\n"
            "    a  b  c  d  e\n");
}

TEST(Diagram, CroppingHidesNoStone) {
  const Diagram diagram{.position = Position::parse("h8 i9"), .crop = 1};
  EXPECT_EQ(diagram.to_text(),
            " 9  ·  ·  O2\n"
            " 8  ·  X1 ·\n"
            " 7  ·  ·  ·\n"
            "    g  h  i\n");
}

TEST(Diagram, TextStaysTextInSvgAndOnATerminal) {
  const Diagram diagram{.labels = {{0, "\x1B<&"}}, .title = "</title>\""};
  const std::string svg = diagram.to_svg();
  EXPECT_NE(svg.find("<title>&#60;/title&#62;&#34;</title>"), svg.npos);
  EXPECT_NE(svg.find(">\uFFFD&#60;&#38;</text>"), svg.npos);
  EXPECT_NE(diagram.to_text().find("\uFFFD"), svg.npos);
  EXPECT_EQ(diagram.to_text().find('\x1B'), svg.npos);
}

}  // namespace
}  // namespace jouseki
