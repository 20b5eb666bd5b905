// What a trainer asks about a repertoire, and which answers it takes.
//
// A strategy has a situation for each line. A course has one for each turn and variant, and gives
// all its points in the canonical position.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "game/repertoire/repertoire.h"
#include "game/steps.h"

namespace jouseki::game {

struct Course {
  struct Entry {
    Point point;
    Range points;  // for the player who places or offers it
    Key identity;  // An offer may have only one of the stones that share it.
  };
  // Every stone that may be placed or offered in a position, from the centre outward.
  using Table = std::vector<Entry>;

  struct Branch {
    protocol::Step step;  // The opponent's offer has no stones, and stands for all that they have.
    int points;           // that the seat is then sure of, if it follows the repertoire
    std::optional<std::size_t> to{};  // none if the seat has no more to do or to see
    Symmetry symmetry = 0;            // that turns the points of that situation into this one's
  };

  // How best play goes on after a wrong step, until the opponent has answered.
  struct Refutation {
    protocol::Step step;
    std::vector<protocol::Step> own{};
    std::vector<protocol::Step> theirs{};
  };

  struct Situation {
    protocol::State state;
    const Opening* opening = nullptr;  // only where the third stone has just made it
    // The repertoire's step, or else each different step of the opponent's. A pick has none.
    std::vector<Branch> branches{};
    // A card is a position in which the pupil has a choice, whatever the colours and the number
    // declared. This says whether the situation is one of the ways to ask its position. The choices
    // of colour after all the opponent's last stones are asked from the situation before them.
    bool asks_card = false;

    // The rest is for the seat's own turns.

    // A step is right if it is sure of so many points, and an offer if each of its stones is. There
    // is no bar if there is no choice. That of a pick is for an offer with a winning stone.
    std::optional<int> bar{};
    std::vector<ValuedStep> steps{};        // those that take no stone
    std::optional<std::size_t> table{};     // of the stones to place, to offer or to pick from
    std::vector<Point> spare{};             // The repertoire picks the best stone that is not here.
    std::vector<Refutation> refutations{};  // as many as there is room for
    // These are sure of more than the repertoire's step, but only as one colour or the other must
    // be worth zero. A repertoire cannot count on that, since it has to say which colour to take.
    std::vector<protocol::Step> unscored{};
  };

  // Each seat's situations start with the empty board, and its branches lead only to later ones.
  // A seat with no repertoire has none.
  std::array<std::vector<Situation>, 2> seats{};
  std::vector<Table> tables{};
};

// The repertoires must have been found for this game, trust and style.
Course make_course(const Game& game, const Trust& trust, const Style& style,
                   const Repertoires& repertoires);

}  // namespace jouseki::game
