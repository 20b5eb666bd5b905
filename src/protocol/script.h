// Each protocol as a short list of stages. This is all that the program knows about any of them.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "jouseki/rule.h"

namespace jouseki::protocol {

enum class Action : std::uint8_t { place, swap, keep, declare, offer, pick };

enum class Colour : std::uint8_t { black, white };

constexpr Colour other(Colour colour) {
  return colour == Colour::black ? Colour::white : Colour::black;
}

// Moves count from 0.
constexpr Colour colour_of(int move) { return move % 2 == 0 ? Colour::black : Colour::white; }

// Such as "swap", the word that transcripts use.
std::string_view name_of(Action action);
// "Black" or "White".
std::string_view name_of(Colour colour);

// One decision. An offer has no stage for its pick: the other player always picks next, and that
// ends the opening.
struct Stage {
  // place, swap (or keep), declare or offer.
  Action action;
  // Whoever holds this colour decides.
  Colour by;
  // The move that is placed, or that is or will be offered, and the side of its square.
  int move = 0;
  int square = 0;
  // declare: the most that may be declared, or 0 for no limit.
  // offer: how many stones, or 0 for as many as were declared.
  // swap: how many may be offered instead, or 0 for no such right.
  int stones = 0;
  // swap: whether the choice ends the opening, which goes on only if the move is placed instead.
  bool or_place = false;

  bool places() const { return action == Action::place || or_place; }
};

std::vector<Stage> script_of(const Rule& rule);

}  // namespace jouseki::protocol
