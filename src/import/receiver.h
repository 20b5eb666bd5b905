// Where a reader's positions go.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include "import/error_log.h"
#include "import/evaluation.h"
#include "import/format.h"
#include "import/players.h"
#include "import/stones_on_board.h"

namespace jouseki::importing {

struct ReadOptions {
  Board board;
  // Larger positions are checked, but not passed on.
  int max_stones = kMaxMoves;
  // If set, games that name their players count only when one is this player.
  PlayerFilter* player = nullptr;
  // Of text that is not Unicode. If it is empty, the file or the detector says.
  std::string encoding{};
  // Of every file. Without it, each file's own is told.
  std::optional<Format> format{};
  // If set, it hears what libraries, databases and results say that their positions are worth.
  VisitEvaluation on_evaluation{};
};

// Called for each position that a line passes through, often more than once.
using VisitPosition = std::function<void(const Stones& stones, int size)>;

// What a file has given.
struct Received {
  // Such as "RenLib" or "SGF". Empty if the file is in no format that we know.
  std::string_view format;
  // Read to their ends: rows, games, or the leaves of a tree.
  std::uint64_t lines = 0;
  // Games that the player filter left out.
  std::uint64_t others_games = 0;
  // In the largest position that was passed on, even from a line that was not read to its end.
  int most_stones = 0;
};

class Receiver {
 public:
  Receiver(const ReadOptions& options, const VisitPosition& visit, Received& received)
      : board_(options.board),
        max_stones_(options.max_stones),
        visit_(visit),
        on_evaluation_(options.on_evaluation),
        received_(received) {}

  const Received& received() const { return received_; }
  void set_format(std::string_view format) { received_.format = format; }
  void leave_out_game() { ++received_.others_games; }

  // For trees: a position, and the end of a line.
  void reach(const StonesOnBoard& stones) {
    if (is_opening(stones)) {
      received_.most_stones = std::max(received_.most_stones, stones.size());
      visit_(stones.sorted(), stones.size());
    }
  }
  void end_line(const StonesOnBoard& stones) { received_.lines += stones.size() > 0 ? 1 : 0; }

  bool wants_evaluations() const { return on_evaluation_ != nullptr; }
  // Requires that it does, and that the stones were played in turn, with no pass.
  void evaluate(const StonesOnBoard& stones, const Evaluation& evaluation) const {
    if (is_opening(stones)) on_evaluation_(stones.sorted(), stones.size(), evaluation);
  }

  // For the other formats: a game, which is broken if a point is played twice.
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
  // The moves before a fault. They count if the opening was over by then.
  void take_broken_game(std::span<const Cell> moves) {
    moves = moves.first(before_repeat(moves));
    if (std::ssize(moves) - std::ranges::count(moves, kPass) >= max_stones_) take_opening(moves);
  }

 private:
  bool is_opening(const StonesOnBoard& stones) const {
    return stones.size() <= max_stones_ && stones.size() > 0 && stones.balanced();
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
  const VisitPosition& visit_;
  const VisitEvaluation& on_evaluation_;
  Received& received_;
};

}  // namespace jouseki::importing
