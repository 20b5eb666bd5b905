// Reads lists with a game on each line, and CSV tables with one in each row's column `moves`.
#include <algorithm>
#include <charconv>

#include "import/move_text.h"
#include "io/csv.h"

namespace jouseki::importing {
namespace {

// A text that has had no move by then is no list, and is not read to its end.
constexpr std::uint64_t kMaxLinesBeforeAMove = 1000;

std::string_view without_comment(std::string_view line) {
  if (line.starts_with("```")) return {};
  return line.substr(0, std::min(line.find('#'), line.find("//")));
}

std::size_t leading_number(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  std::size_t number = 0;
  std::from_chars(line.data(), line.data() + line.size(), number);
  return number;
}

// A game whose moves are numbered from 1 may go on over the next lines, so it is held until a
// line does not continue it.
class ListReader {
 public:
  ListReader(io::InputFile& input, Intake& intake) : input_(input), intake_(intake) {}

  void read() {
    while (const auto line = input_.read_line()) {
      take_line(without_comment(*line));
      const Reading& reading = intake_.reading();
      const auto unreadable = reading.skipped[static_cast<int>(Cause::unreadable)].lines;
      if (reading.format.empty() && unreadable > kMaxLinesBeforeAMove) return;
    }
    end_game();
    if (longest_game_ == 1 && intake_.reading().lines > 1 && intake_.max_stones() > 1) {
      intake_.doubt(input_.name() +
                    ": each line was read as a game of one move; put a game's moves on one line, "
                    "or number them");
    }
  }

 private:
  void take_line(std::string_view text) {
    if (text.find_first_not_of(" \t") == text.npos) return;
    const bool named = std::ranges::any_of(text, [](char c) { return (c & 0xC0) != 0; });
    const std::size_t number = named ? leading_number(text) : 0;
    if (numbered_ && numbers_next_move(number, game_.size()) && continues_game(text)) return;

    end_game();
    game_line_ = input_.line_number();
    const auto fault = parse_moves(text, intake_, game_);
    const bool has_moves =
        fault ? fault->cause == Cause::off_board || (named && game_.size() > 1) : !game_.empty();
    if (fault) {
      game_.clear();
      intake_.skip(input_.line_place(), *fault);
    }
    if (has_moves && longest_game_ <= 1) {
      intake_.set_format(named ? "move list" : "offset list");
    }
    numbered_ = number == 1 && !game_.empty();
    if (!numbered_) end_game();
  }

  // The second game of a numbered list may have the number of the first one's next move. But it
  // nearly always starts on one of its points, too.
  bool continues_game(std::string_view text) {
    const auto before = std::ssize(game_);
    const bool parsed = before < kCells && !parse_moves(text, intake_, game_);
    if (parsed && std::ssize(game_) > before &&
        std::count(game_.begin(), game_.begin() + before, game_[before]) == 0) {
      return true;
    }
    game_.resize(before);
    return false;
  }

  void end_game() {
    longest_game_ = std::max(longest_game_, game_.size());
    if (const auto fault = intake_.take_game(game_)) {
      intake_.skip(input_.line_place(game_line_), *fault);
    }
    game_.clear();
    numbered_ = false;
  }

  io::InputFile& input_;
  Intake& intake_;
  std::vector<Cell> game_;
  std::uint64_t game_line_ = 0;
  bool numbered_ = false;
  std::size_t longest_game_ = 0;
};

}  // namespace

void read_list(io::InputFile& input, Intake& intake) { ListReader(input, intake).read(); }

void read_table(io::InputFile& input, Intake& intake) {
  intake.set_format("CSV");
  io::CsvReader table(input, {"moves"});
  std::vector<Cell> moves;
  for (;;) {
    try {
      if (!table.next()) return;
    } catch (const io::BadRow& error) {
      intake.skip(Cause::unreadable, [&] { return error.what(); });
      continue;
    }
    moves.clear();
    auto fault = parse_moves(table[0], intake, moves);
    if (!fault && moves.empty()) fault = {Cause::unreadable, "the row has no moves"};
    if (!fault) fault = intake.take_game(moves);
    if (fault) intake.skip(table.place(), *fault);
  }
}

}  // namespace jouseki::importing
