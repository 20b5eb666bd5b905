// Reads Piskvork games: "Piskvorky 15x15, 11:11, 0", then "x,y,milliseconds" for each move, counted
// from 1 at the top left, up to the first line that is not a move. Files may have been joined.
#include <fmt/format.h>

#include <charconv>
#include <utility>
#include <vector>

#include "base/text.h"
#include "import/formats/readers.h"

namespace jouseki::importing {
namespace {

constexpr std::string_view kMark = "piskvorky ";
constexpr std::string_view kSeparators = " ,;";

// The whole numbers that the text starts with. It keeps what follows them.
std::vector<int> take_numbers(std::string_view& text, std::string_view separators) {
  std::vector<int> numbers;
  for (int number = 0;; numbers.push_back(number)) {
    text = after_all(text, is_among(separators));
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc()) return numbers;
    text.remove_prefix(end - text.data());
  }
}

bool is_timed_move(std::string_view text) {
  return take_numbers(text, kSeparators).size() == 3 && text.empty();
}

class PsqReader : ReadContext {
 public:
  explicit PsqReader(const ReadContext& context) : ReadContext(context) {}

  void read() {
    bool found = false;
    while (const auto line = input.read_line()) {
      const std::string text = fold(*line);
      if (text.find_first_not_of(' ') == text.npos) continue;
      in_half_a_move_ = false;
      const std::uint64_t suspect = std::exchange(suspect_line_, 0);
      if (const auto mark = find_psq_game(text); mark != text.npos) {
        start_game(std::string_view(text).substr(mark + kMark.size()));
        found = true;
      } else if (in_game_) {
        take_line(text);
      } else if (suspect > 0 && is_timed_move(text)) {
        errors.skip(input.line_location(suspect),
                    {Cause::unreadable, "this is not a move such as 8,8,0, so the game ends here"});
      }
    }
    if (in_half_a_move_)
      throw InputError(input.line_location() + ": the file is cut short in a move");
    end_game();
    if (found) return;
    throw InputError(input.line_location(1) + ": there is no line such as 'Piskvorky 15x15'");
  }

 private:
  void start_game(std::string_view size) {
    const std::vector<int> sides = take_numbers(size, " x");
    end_game();
    in_game_ = true;
    if (sides[0] != options.board.size() || sides[1] != sides[0]) {
      give_up(other_board(options.board, sides[0], sides[1]));
    }
  }

  void take_line(std::string_view text) {
    const bool has_separator = text.find_first_of(",;") != text.npos;
    const std::vector<int> numbers = take_numbers(text, kSeparators);
    // Some programs leave out the time, but then from every move.
    if (moves_.empty()) width_ = numbers.size() == 2 ? 2 : 3;
    if (!text.empty() || numbers.size() != width_) {
      in_half_a_move_ = text.empty() && has_separator && numbers.size() < width_;
      in_game_ = false;
      if (has_separator && !numbers.empty()) suspect_line_ = input.line_number();
      return;
    }
    const Board board = options.board;
    const auto [x, y] = std::pair(numbers[0], numbers[1]);
    const Cell cell = x > 0 && y > 0 ? cell_at(board, x - 1, board.size() - y) : kNoCell;
    if (cell == kNoCell)
      return give_up(off_board(options.board, fmt::format("the point {},{}", x, y)));
    if (std::ranges::count(moves_, cell) > 0) return give_up(repeated(options.board, cell));
    moves_.push_back(cell);
  }

  void give_up(const Fault& fault) {
    errors.skip(input.line_location(), fault);
    moves_.clear();
    in_game_ = false;
  }

  void end_game() {
    receiver.take_game(moves_);
    moves_.clear();
    in_game_ = false;
  }

  std::vector<Cell> moves_;
  std::size_t width_ = 3;  // the numbers in a move
  bool in_game_ = false;
  bool in_half_a_move_ = false;  // the last line
  // The last line, if it ended the game but began like a move. It was one if moves follow.
  std::uint64_t suspect_line_ = 0;
};

}  // namespace

std::size_t find_psq_game(std::string_view text) {
  for (auto at = text.find(kMark); at != text.npos; at = text.find(kMark, at + 1)) {
    std::string_view size = text.substr(at + kMark.size());
    if (take_numbers(size, " x").size() >= 2) return at;
  }
  return text.npos;
}

void read_psq(const ReadContext& context) {
  context.receiver.set_format("Piskvork");
  PsqReader(context).read();
}

}  // namespace jouseki::importing
