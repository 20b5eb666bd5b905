// What a seat has to learn so as never to lose the opening, and the strategy that uses it.
//
// The strategy takes one step at each of the player's decisions, and allows for every step at the
// opponent's. For someone who knows some variants already, it is the one that they come closest to
// knowing, and its holes are where they fall short.
#pragma once

#include <array>
#include <optional>
#include <unordered_map>
#include <vector>

#include "game/repertoire/preparation.h"

namespace jouseki::game {

struct Decision {
  Position line;
  protocol::Turn turn;
  // For a pick, `offered` has the stones to pick from, the best first. Any offer has one of them,
  // or of their mirror images.
  protocol::Step step;
};

// A variant to learn, by a line of the strategy.
struct Lesson {
  Position line;
  Key variant;
  scores::Score score;
};

struct Hole {
  // From the start to a step of the opponent's, after which what is known is not enough.
  std::vector<protocol::Step> steps;
  std::vector<Lesson> lessons;  // apart from those of earlier holes
};

struct Repertoire {
  Player seat;
  std::vector<Key> variants{};    // to learn, ascending; none if the seat is ready
  std::vector<Lesson> lessons{};  // each line to each of them
  std::vector<Decision> decisions{};
  std::vector<Hole> holes{};
};

// Nothing if the other player can force a win, or may be able to by scores that are in doubt.
// Throws if that is not so, and the repertoire needs variants that are Unscored.
std::optional<Repertoire> find_repertoire(const Game& game, Player seat, const Preparation& known);

// The first player's repertoire, and the second's.
using Repertoires = std::array<std::optional<Repertoire>, 2>;
Repertoires find_repertoires(const Game& game, const Preparation& known);

// The variants that are in either repertoire, ascending.
std::vector<Key> variants_of(const Repertoires& repertoires);
// For each of those variants, a line to it from one of the strategies.
std::unordered_map<Key, Position> lines_of(const Repertoires& repertoires);

}  // namespace jouseki::game
