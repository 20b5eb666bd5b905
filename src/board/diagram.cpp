#include "board/diagram.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "base/text.h"
#include "board/cells.h"

namespace jouseki::inline board {
namespace {

// How many points the picture shows on each side of the centre.
int reach_of(const Diagram& diagram) {
  const Board board = diagram.position.board();
  int side = diagram.crop > 0 ? diagram.crop : board.size();
  const auto hold = [&](Point point) { side = std::max(side, board.square_of(point)); };
  for (const Point point : diagram.position.moves()) hold(point);
  for (const Point point : diagram.marked) hold(point);
  for (const Diagram::Label& label : diagram.labels) hold(label.point);
  for (const int square : diagram.squares) side = std::max(side, square);
  return std::min(side, board.size()) / 2;
}

char column_name(Board board, int x) { return static_cast<char>('a' + board.size() / 2 + x); }
int row_name(Board board, int y) { return board.size() / 2 + y + 1; }

// Three columns: the point, and a piece of outline or a space on either side.
std::string empty_cell(const Diagram& diagram, Offset at, bool marked) {
  const int ring = std::max(std::abs(at.x), std::abs(at.y));
  if (std::ranges::count(diagram.squares, 2 * ring + 1) == 0) return marked ? " + " : " · ";
  if (ring == 0) return marked ? "[+]" : "[·]";
  constexpr std::array<std::array<std::string_view, 3>, 3> kJoints = {
      {{"└", "┴", "┘"}, {"├", "", "┤"}, {"┌", "┬", "┐"}}};
  const bool across = std::abs(at.y) == ring;
  return fmt::format("{}{}{}", across && at.x > -ring ? "─" : " ",
                     marked ? "+" : kJoints[at.y / ring + 1][at.x / ring + 1],
                     across && at.x < ring ? "─" : " ");
}

std::string label_cell(std::string_view label) {
  std::u32string text = decode_utf8(printable(label)).substr(0, 3);
  while (display_width(text) > 3) text.pop_back();
  const int room = 3 - display_width(text);
  return (room > 0 ? " " : "") + encode_utf8(text) + std::string(std::max(room - 1, 0), ' ');
}

std::string text_cell(const Diagram& diagram, Offset at) {
  const Position& position = diagram.position;
  const Point point = point_at(position.board(), at);
  for (int move = 0; move < position.size(); ++move) {
    if (position[move] == point) return fmt::format(" {}{}", move % 2 == 0 ? 'X' : 'O', move + 1);
  }
  const auto label = std::ranges::find(diagram.labels, point, &Diagram::Label::point);
  if (label != diagram.labels.end()) return label_cell(label->text);
  return empty_cell(diagram, at, std::ranges::count(diagram.marked, point) > 0);
}

// The centre of the board is the origin, and points are kStep apart.
class Svg {
 public:
  explicit Svg(const Diagram& diagram)
      : board_(diagram.position.board()), reach_(reach_of(diagram)) {
    draw_board(diagram.title.empty() ? diagram.position.to_string() : diagram.title,
               std::ssize(diagram.caption));
    draw_caption(diagram.caption);
    for (const int side : diagram.squares) draw_outline(side);
    for (const Point point : diagram.marked) draw_disc(point, 5, "#1f7a4d", "none");
    for (const Diagram::Label& label : diagram.labels) {
      draw_disc(label.point, kStone, "#dcebff", "#1d5fb4");
      draw_name(label.point, xml_text(label.text), "#123c73");
    }
    for (int move = 0; move < diagram.position.size(); ++move) {
      const bool black = move % 2 == 0;
      draw_disc(diagram.position[move], kStone, black ? "#111" : "#fff", "#111");
      draw_name(diagram.position[move], std::to_string(move + 1), black ? "#fff" : "#111");
    }
    text_ += "</svg>";
  }

  const std::string& text() const { return text_; }

 private:
  static constexpr int kStep = 30;
  static constexpr int kStone = 13;
  static constexpr int kCaptionStep = 20;

  void draw_board(std::string_view title, std::ptrdiff_t caption_lines) {
    const int edge = reach_ * kStep;
    const int left = -edge - 42;  // Row names go on the left, and column names below.
    const int top = -edge - 22;
    const int size = 2 * edge + 64;
    text_ = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="{0} {1} {2} {4}" width="{2}" )"
        R"(height="{4}" role="img" font-family="sans-serif" font-size="14" text-anchor="middle">)"
        R"(<title>{3}</title><rect x="{0}" y="{1}" width="{2}" height="{4}" rx="6" fill="#f0d9a6"/>)",
        left, top, size, xml_text(title), size + caption_lines * kCaptionStep);
    // Lines that run on past the last point show that the board does too.
    const int end = 2 * reach_ + 1 < board_.size() ? edge + kStep / 3 : edge;
    std::string lines;
    std::string names;
    for (int i = -reach_; i <= reach_; ++i) {
      lines += fmt::format("M{0} {1}H{2}M{1} {0}V{2}", -end, i * kStep, end);
      names += fmt::format(R"(<text x="{}" y="{}">{}</text><text x="{}" y="{}">{}</text>)",
                           i * kStep, edge + 33, column_name(board_, i), -edge - 29, -i * kStep + 4,
                           row_name(board_, i));
    }
    text_ += fmt::format(R"(<path d="{}" stroke="#6b5530" stroke-linecap="square"/>)"
                         R"(<circle r="3" fill="#6b5530"/><g font-size="12" fill="#54421f">{}</g>)",
                         lines, names);
  }

  void draw_caption(const std::vector<std::string>& lines) {
    int y = reach_ * kStep + 33;
    for (const std::string& line : lines) {
      // A character is a little over half as wide as it is high.
      const double fits = 1.7 * (2 * reach_ + 1) * kStep / static_cast<double>(line.size() + 1);
      text_ += fmt::format(R"(<g font-size="{:.1f}"><text y="{}">{}</text></g>)",
                           std::min(14.0, fits), y += kCaptionStep, xml_text(line));
    }
  }

  void draw_outline(int side) {
    text_ += fmt::format(R"(<rect x="{0}" y="{0}" width="{1}" height="{1}" rx="4" fill="#fff" )"
                         R"(fill-opacity=".14" stroke="#b3261e" stroke-width="2"/>)",
                         -side * kStep / 2, side * kStep);
  }

  void draw_disc(Point point, int radius, std::string_view fill, std::string_view stroke) {
    const Offset at = offset_of(board_, point);
    text_ += fmt::format(R"(<circle cx="{}" cy="{}" r="{}" fill="{}" stroke="{}"/>)", at.x * kStep,
                         -at.y * kStep, radius, fill, stroke);
  }

  void draw_name(Point point, std::string_view markup, std::string_view fill) {
    const Offset at = offset_of(board_, point);
    text_ += fmt::format(R"(<text x="{}" y="{}" fill="{}">{}</text>)", at.x * kStep,
                         -at.y * kStep + 5, fill, markup);
  }

  Board board_;
  int reach_;
  std::string text_;
};

}  // namespace

std::string Diagram::to_text() const {
  const Board board = position.board();
  const int reach = reach_of(*this);
  std::string text;
  const auto end_line = [&] { text.erase(text.find_last_not_of(' ') + 1) += '\n'; };
  for (int y = reach; y >= -reach; --y) {
    text += fmt::format("{:2} ", row_name(board, y));
    for (int x = -reach; x <= reach; ++x) text += text_cell(*this, {x, y});
    end_line();
  }
  text += "   ";
  for (int x = -reach; x <= reach; ++x) text += fmt::format(" {} ", column_name(board, x));
  end_line();
  return text;
}

std::string Diagram::to_svg() const { return Svg(*this).text(); }

std::string Diagram::to_svg_file() const {
  return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + to_svg() + '\n';
}

}  // namespace jouseki::inline board
