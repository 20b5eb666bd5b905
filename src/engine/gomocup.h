// The words of the Gomocup protocol, and the evaluations that engines add to it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/settings.h"
#include "jouseki/position.h"

namespace jouseki::engine::gomocup {

inline constexpr std::string_view kAbout = "ABOUT\n";
inline constexpr std::string_view kEnd = "END\n";

// Begins a game on an empty board. The answer is OK.
std::string start(Board board);
// Chooses the game, and the limits for the next move. There is no answer.
std::string terms(const Settings& settings);
// Sets up a position. The answer is a move.
std::string question(Board board, std::span<const Point> moves);

// What a message says about the engine's best move so far.
struct Evaluation {
  // For the side to move. Nothing if it is neither a whole number nor a mate.
  std::optional<std::int32_t> score{};
  std::optional<int> depth{};
  std::optional<std::uint64_t> nodes{};  // unless they are written as "10k"
  bool closes_search = false;            // It is Rapfi's last line, which starts with "Speed".

  // Whether the limit came before the first iteration had ended.
  bool was_too_short() const { return closes_search && depth == 0; }
  // Whether the engine had only one sensible move, and printed 0 in place of a score.
  bool was_skipped() const { return score == 0 && nodes && *nodes <= 1; }
};

// One line from an engine.
struct Reply {
  // `unknown` is how other protocols, too, refuse a command. A `message` has no evaluation.
  enum class Kind { ok, error, unknown, message, evaluation, move, other };

  Kind kind = Kind::other;
  Evaluation evaluation{};
  // Of a move. Nothing if it is off the board.
  std::optional<Point> point{};

  static Reply parse(std::string_view line, Board board);
};

}  // namespace jouseki::engine::gomocup
