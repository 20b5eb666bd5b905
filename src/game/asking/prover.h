// Decides which scores to ask for, so that the solver can answer some questions.
//
// A *claim* says that a player can get at least some value in words after a step. Most of the tree
// does not matter to a claim. It holds as soon as one of the player's steps does, or for an offer
// of N as soon as N classes of stones do, and only to refute it are all the steps needed. So the
// prover tries the steps in the order of the guesser, and asks for a score only when a claim has
// come down to a variant.
//
// It never waits for one score. It keeps many claims open, and whenever engines have room it goes
// through them for the next scores that are needed. If those are too few for the engines, it asks
// ahead for scores that are only likely to be needed, the likeliest first.
//
// The prover gives no answer to the user. It leaves scores in the table, from which the solver then
// works the answer out. So the answer cannot depend on the order in which the scores came.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <tuple>
#include <unordered_set>
#include <vector>

#include "game/asking/guesser.h"
#include "game/solver.h"
#include "scores/oracle.h"

namespace jouseki::game {

struct Claim {
  Edge step;
  Player player;
  int value;  // 0 for at least even, or 1 for a win
};

// How far a prover has come. Each claim that it settles may bring more.
struct Headway {
  std::uint64_t settled = 0;
  std::uint64_t claims = 0;
};

// All that a prover works with.
struct Supply {
  scores::Table& scores;   // It gains the oracle's.
  scores::Oracle& oracle;  // Its scores must be beyond doubt.
  Trust trust;
  std::function<void(const Headway&)> on_progress{};  // It is called often, and may throw.
  // It is called once the table has a new score, with the one that this has replaced.
  std::function<void(const scores::Entry&, const std::optional<scores::Score>& old)> on_score{};
};

class Prover {
 public:
  using Then = std::function<void(const Claim&, bool holds)>;

  // The game must be on the supply's table, and all three must outlive the prover.
  Prover(const Game& game, const Supply& supply, Guesser& guesser);
  ~Prover();

  const Game& game() const { return game_; }
  const Tree& tree() const { return tree_; }

  // Adds a claim to those that run() settles. It will call `then`, which may add more.
  void settle(const Claim& claim, Then then = {});
  // Nothing if the claim is not settled.
  std::optional<bool> holds(const Claim& claim);

  // Returns when every claim is settled, and every score that was asked for has come. Throws
  // whatever the oracle throws.
  void run();
  // Whether a new score lay so far from the one that it replaced that its verdict had been ruled
  // out. A claim that was settled earlier may then be unsettled again.
  bool was_misled() const { return was_misled_; }

 private:
  struct Proof;
  struct Attempt {
    Claim claim;
    std::unique_ptr<Proof> proof{};  // It lasts only while the claim is open.
  };
  struct Question {
    Attempt attempt;
    Then then;
  };

  void ask_for_more();
  void go_through_questions();
  void conclude(const Question& question, bool holds);
  std::optional<bool> pursue(Attempt& attempt, float chance);
  std::unique_ptr<Proof> begin_proof(const Claim& claim);
  void put_in_order(Proof& proof, const Claim& claim);
  bool serves_another_offer(const Edge& pick) const;
  KeyMap<bool>& settled_like(const Claim& claim);
  Claim for_decider(const Claim& claim) const;
  bool has_room() const { return awaited_.size() < room_; }
  void report_progress() const;
  void receive();

  const Game& game_;
  const Tree& tree_;
  const Supply& supply_;
  Guesser& guesser_;
  Solver solver_;                        // It says what the scores settled from the start.
  std::optional<Solver> at_face_value_;  // It doubts no score, and only guides the order.

  std::array<std::deque<Question>, kMaxMoves + 1> questions_;  // by their moves
  Headway headway_;
  // By the stage, the number declared, whether the step is an offer, and the decider's value.
  std::map<std::tuple<int, int, bool, int>, KeyMap<bool>> settled_;
  KeyMap<bool> offers_begun_;
  // The squares of the positions in which stones may be offered, by their number of moves.
  std::array<std::optional<rules::Limits>, kMaxMoves> starts_;

  std::unordered_set<Key> awaited_;
  std::vector<Key> wanted_;  // those of them that the oracle has not heard of yet
  // A pass through the questions stops at so many awaited scores, and skips those that have less
  // than this chance of being needed.
  std::size_t room_ = 0;
  float least_chance_ = 1;
  bool was_misled_ = false;
};

}  // namespace jouseki::game
