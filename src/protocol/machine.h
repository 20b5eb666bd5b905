// The one state machine that plays every protocol, by following the rule's script.
//
// A state is a small value, and the machine says which steps are legal in it and where they lead.
// It never lists offers, which are sets: it gives the candidates and how many of them to take.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "board/bitboard.h"
#include "protocol/script.h"

namespace jouseki::protocol {

// The first player starts the opening, and holds Black until a swap.
enum class Player : std::uint8_t { first, second };

constexpr Player other(Player player) {
  return player == Player::first ? Player::second : Player::first;
}

// "first" or "second".
std::string_view name_of(Player player);

// When two offered stones are the same: if the positions that they lead to are one variant, or
// also if those are congruent anywhere on the grid.
enum class OfferSymmetry : std::uint8_t { board, shape };

// "board" or "shape".
std::string_view name_of(OfferSymmetry symmetry);

struct Step {
  Action action;
  Point point = 0;               // to place or to pick
  int number = 0;                // to declare
  std::vector<Point> offered{};  // to offer

  friend bool operator==(const Step&, const Step&) = default;
};

// All of a state but its stones.
struct Turn {
  Player black = Player::first;
  std::uint8_t stage = 0;     // in the script; past its end once the opening is over
  std::uint8_t declared = 0;  // 0 until then
  bool picking = false;       // whether an offer waits for its pick

  Player holder(Colour colour) const { return colour == Colour::black ? black : other(black); }
  Colour colour_of(Player player) const { return player == black ? Colour::black : Colour::white; }
};

struct State : Turn {
  Position position;
  Bitboard offered{};  // cells that wait for a pick

  // The points of `offered`.
  std::vector<Point> offered_points() const;
};

// A stone that may be placed or offered, and what it makes of the position.
struct Candidate {
  Point point;
  Key identity;  // Under board symmetry, the key of the position with this stone.
};

class Machine {
 public:
  explicit Machine(Rule rule, OfferSymmetry symmetry = OfferSymmetry::board);

  const Rule& rule() const { return rule_; }
  OfferSymmetry symmetry() const { return symmetry_; }

  State start() const { return {Turn(), Position(rule_.board())}; }
  // A turn in which the opening is over, and the players hold the colours that they do in `turn`.
  Turn end(Turn turn) const { return {turn.black, static_cast<std::uint8_t>(script_.size())}; }
  bool finished(Turn turn) const { return turn.stage == script_.size(); }
  // The kinds of step that may come next. None once the opening is over.
  std::span<const Action> actions(Turn turn) const;
  bool allows(Turn turn, Action action) const;
  // A `keep` may be left out where the next step shows it. This is the state in which that next
  // step is taken, which is the state itself if no `keep` may be left out.
  State after_any_keep(const State& state) const;
  // That state, if there is such a `keep` and the same player then places or offers stones.
  std::optional<State> stones_after_keep(const State& state) const;

  // The rest require that the opening is not over.

  const Stage& stage(Turn turn) const {
    assert(!finished(turn));
    return script_[turn.stage];
  }
  // The colour that the player who decides holds at this moment.
  Colour to_act(Turn turn) const { return turn.picking ? other(stage(turn).by) : stage(turn).by; }
  Player to_decide(Turn turn) const { return turn.holder(to_act(turn)); }
  // The player who may swap now, or as soon as the other has finished placing and declaring, if
  // there is one. That player need not lose, because one of the two colours does not.
  std::optional<Player> to_swap(Turn turn) const {
    const std::optional<Colour> colour = to_swap_[turn.stage];
    return colour ? std::optional(turn.holder(*colour)) : std::nullopt;
  }

  // Every point where a stone may be placed or offered, from the centre outward.
  std::vector<Point> free_points(const State& state) const;
  // One of those for each variant that they make.
  std::vector<Candidate> results(const State& state) const;
  // One for each class of stones that are the same in an offer.
  std::vector<Candidate> candidates(const State& state) const;
  // Two stones are the same exactly when this is equal for the positions that they lead to.
  Key identity(const Position& position) const;
  Key identity(Key position) const;
  // Any number from 1 to this may be declared.
  int most_to_declare(const State& state) const;
  // An offer is exactly so many free points, no two of them the same.
  int stones_to_offer(Turn turn) const;

  // Requires a legal step. A single offered stone is played at once, with no pick.
  State after(const State& state, const Step& step) const;
  // The turn that a step leads to. `number` is the number that it declares, if any.
  Turn turn_after(Turn turn, Action action, int number = 0) const;

 private:
  Bitboard free_cells(const State& state) const;
  std::vector<Candidate> one_of_each(const State& state, OfferSymmetry symmetry) const;

  Rule rule_;
  OfferSymmetry symmetry_;
  std::vector<Stage> script_;
  std::vector<std::optional<Colour>> to_swap_;  // for each stage
  int centre_move_;                             // the move that needs the centre, or 0
};

}  // namespace jouseki::protocol
