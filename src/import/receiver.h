// What the readers of all formats share: where positions go, and the account of what was skipped.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>

#include "import/reading.h"
#include "import/stones_on_board.h"
#include "jouseki/error.h"

namespace jouseki::importing {

// What is wrong with one line of play. The reader adds the place.
struct Fault {
  Cause cause;
  std::string what;
};

// In a list of moves, a turn without a stone.
inline constexpr Cell kPass = kNoCell;

// A real tree forks at most once for each point of the board.
inline constexpr std::size_t kDeepestNesting = 10'000;

class Intake {
 public:
  Intake(const ReadOptions& options, Reading& reading) : options_(options), reading_(reading) {}

  Board board() const { return options_.board; }
  int max_stones() const { return options_.max_stones; }
  PlayerFilter* player() const { return options_.player; }
  const Reading& reading() const { return reading_; }
  void set_format(std::string_view format) { reading_.format = format; }

  // For trees: a position, the end of a line, and the end of a game.
  void reach(const StonesOnBoard& line) const {
    if (line.size() <= options_.max_stones && line.size() > 0 && line.balanced()) {
      options_.reach(line.stones(), line.size());
    }
  }
  void end_line(const StonesOnBoard& line) { reading_.lines += line.size() > 0 ? 1 : 0; }
  void end_game() { reading_.has_whole_game = reading_.lines > 0; }

  // For the other formats: a whole game, or nothing of it if a point is played twice.
  std::optional<Fault> take_game(std::span<const Cell> moves);

  void doubt(std::string why) { reading_.doubt = std::move(why); }
  void skip_others_game() { ++reading_.others_games; }
  // describe() gives the place and the cause. It is called only for the first few.
  template <class Describe>
  void skip(Cause cause, Describe describe) {
    Reading::Skipped& skipped = reading_.skipped[static_cast<int>(cause)];
    if (skipped.lines++ < Reading::kMaxExamples) skipped.examples.push_back(describe());
  }
  void skip(const std::string& place, const Fault& fault) {
    skip(fault.cause, [&] { return place + ": " + fault.what; });
  }

  // `point` is as the file gives it.
  Fault off_board(const std::string& point) const;
  Fault repeated(Cell cell) const;
  Fault other_board(int columns, int rows) const;

 private:
  const ReadOptions& options_;
  Reading& reading_;
};

// The cell at a column and a row that count from 0 at the bottom left, or kNoCell.
constexpr Cell cell_at(Board board, int column, int row) {
  if (!board.contains(column, row)) return kNoCell;
  return board::detail::kCellTables.cell({column - board.size() / 2, row - board.size() / 2});
}

// The readers. Each throws InputError where the rest of its source cannot be read.
void read_renlib(io::InputFile& input, Intake& intake);
void read_sgf(io::InputFile& input, Intake& intake);
void read_rif(io::InputFile& input, Intake& intake);
void read_psq(io::InputFile& input, Intake& intake);
void read_list(io::InputFile& input, Intake& intake);
void read_table(io::InputFile& input, Intake& intake);
void read_result(const std::filesystem::path& path, Intake& intake);

// Where the first game starts in the start of a text, or npos.
std::size_t find_sgf_game(std::string_view text);
// The same in a text in lower case.
std::size_t find_psq_game(std::string_view text);

}  // namespace jouseki::importing
