// The words of the Gomocup protocol, and the evaluations that engines add to it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/settings.h"
#include "jouseki/position.h"

namespace jouseki::engine::gomocup {

inline constexpr std::string_view kEnd = "END\n";

// Begins a game on an empty board. The answer is OK.
std::string start(Board board);
// Chooses the game, and the limits for the next move. There is no answer.
std::string terms(const Settings& settings);
// Sets up a position. The answer is a move.
std::string question(const Position& position);

// One line from an engine.
struct Reply {
  enum class Kind { ok, error, evaluation, move, other };

  Kind kind = Kind::other;
  // Of an evaluation, for the side to move. Nothing if it is neither a whole number nor a mate.
  std::optional<std::int32_t> score{};
  // Of a move. Nothing if it is off the board.
  std::optional<Point> point{};

  static Reply parse(std::string_view line, Board board);
};

}  // namespace jouseki::engine::gomocup
