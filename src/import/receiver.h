// Where a reader's positions go.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "import/error_log.h"
#include "import/evaluation.h"
#include "import/format.h"
#include "import/players.h"
#include "import/stones_on_board.h"
#include "jouseki/rule.h"

namespace jouseki::importing {

struct ReadOptions {
  Board board;
  // Larger positions are checked, but not passed on.
  int max_stones = kMaxMoves;
  // If set, games that name their players count only when one is this player.
  PlayerFilter* player = nullptr;
  // Of text that is not Unicode. If it is empty, the file may declare one.
  std::string encoding{};
  // Of every file. Without it, each file's own is told.
  std::optional<Format> format{};
  // If set, it hears what libraries and databases say that their positions are worth.
  VisitEvaluation on_evaluation{};
  // A line that breaks off counts if it has this many stones, as the shortest opening does.
  int least_stones = kMaxMoves;
  // Whether every opening starts on the centre, so that a line's first word "d3" is no move.
  bool starts_on_centre = false;
};

// For finding the variants of a rule.
inline ReadOptions options_for(const Rule& rule, std::string encoding,
                               std::optional<Format> format) {
  return {.board = rule.board(),
          .max_stones = rule.moves(),
          .encoding = std::move(encoding),
          .format = format,
          .least_stones = rule.endings().front().moves(),
          .starts_on_centre = rule.squares().front() == 1};
}

// Called for each position that a line passes through, often more than once.
using VisitPosition = std::function<void(const Stones& stones, int size)>;

// What a file has given.
struct Received {
  // Such as "RenLib" or "SGF". Empty if the file is in no format that we know.
  std::string_view format;
  // Rows, games, or the leaves of a tree, that were read to their ends or as far as an opening.
  std::uint64_t lines = 0;
  // Those of them that passed the player filter only because they name no players.
  std::uint64_t unnamed_lines = 0;
  // Games that the player filter left out.
  std::uint64_t others_games = 0;
  // In the largest position that was passed on, even from a line that was not read to its end.
  int most_stones = 0;
};

class Receiver {
 public:
  Receiver(const ReadOptions& options, const VisitPosition& visit, Received& received,
           ErrorLog& errors)
      : board_(options.board),
        max_stones_(options.max_stones),
        least_stones_(std::min(options.least_stones, options.max_stones)),
        picks_player_(options.player != nullptr),
        visit_(visit),
        on_evaluation_(options.on_evaluation),
        received_(received),
        errors_(errors) {}

  const Received& received() const { return received_; }
  void set_format(std::string_view format) { received_.format = format; }
  // Whether a game with these players counts. Its lines must follow before the next game is shown.
  bool admit(const Seats& seats) {
    named_ = seats.are_named();
    received_.others_games += seats.are_others() ? 1 : 0;
    return !seats.are_others();
  }

  // For trees: a position, and the end of a line.
  void reach(const StonesOnBoard& stones) {
    if (is_opening(stones)) {
      received_.most_stones = std::max(received_.most_stones, stones.size());
      visit_(stones.sorted(), stones.size());
    }
  }
  void end_line(const StonesOnBoard& stones) {
    if (stones.size() == 0) return;
    ++received_.lines;
    received_.unnamed_lines += picks_player_ && !named_ ? 1 : 0;
  }
  // The end of a line at damage to the file, and at a fault that the reader goes on to report.
  void cut_line(const StonesOnBoard& stones) {
    if (stones.size() >= least_stones_) end_line(stones);
  }
  void break_line(const StonesOnBoard& stones) {
    cut_line(stones);
    errors_.partly_read += stones.size() >= least_stones_ ? 1 : 0;
  }
  bool is_opening(const StonesOnBoard& stones) const {
    return stones.size() <= max_stones_ && stones.size() > 0 && stones.balanced();
  }

  bool wants_evaluations() const { return on_evaluation_ != nullptr; }
  // Requires that it does, and that the stones were played in turn, with no pass.
  void evaluate(const StonesOnBoard& stones, const Evaluation& evaluation) const {
    if (is_opening(stones)) on_evaluation_(stones.sorted(), stones.size(), evaluation);
  }

  // For the other formats: a game, which is broken if a point is played twice. The reader must
  // report a fault that this returns.
  std::optional<Fault> take_game(std::span<const Cell> moves) {
    if (const std::size_t sound = before_repeat(moves); sound < moves.size()) {
      take_broken_game(moves);
      return repeated(board_, moves[sound]);
    }
    end_line(take_opening(moves));
    return {};
  }
  // The same, if a fault may have ended the moves. Nothing counts of a game for another board.
  std::optional<Fault> take_game(std::span<const Cell> moves, std::optional<Fault> fault) {
    if (!fault) return take_game(moves);
    if (fault->cause != Cause::other_board) take_broken_game(moves);
    return fault;
  }

 private:
  // The moves before a fault. They count if an opening was over by then.
  void take_broken_game(std::span<const Cell> moves) {
    moves = moves.first(before_repeat(moves));
    if (std::ssize(moves) - std::ranges::count(moves, kPass) >= least_stones_) {
      break_line(take_opening(moves));
    }
  }

  static std::size_t before_repeat(std::span<const Cell> moves) {
    Bitboard taken;
    for (std::size_t i = 0; i < moves.size(); ++i) {
      if (moves[i] != kPass && taken.contains(moves[i])) return i;
      taken |= Bitboard::of(moves[i]);
    }
    return moves.size();
  }

  StonesOnBoard take_opening(std::span<const Cell> moves) {
    StonesOnBoard stones;
    for (const Cell cell : moves) {
      if (stones.size() == max_stones_) break;
      stones.play(cell);
      reach(stones);
    }
    return stones;
  }

  Board board_;
  int max_stones_;
  int least_stones_;
  bool picks_player_;
  bool named_ = false;  // the game's players
  const VisitPosition& visit_;
  const VisitEvaluation& on_evaluation_;
  Received& received_;
  ErrorLog& errors_;
};

}  // namespace jouseki::importing
