// A rule's opening game as a tree over the protocol's machine, with scores at its leaves.
//
// A node knows its position only by its key. What is slow is to find the stones that may follow a
// position, with their keys, classes and scores. That is done once, when it is first needed, and
// kept at 16 bytes a stone. So any number of solvers, on any threads, can share one tree.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "board/key.h"
#include "protocol/machine.h"
#include "scores/table.h"

namespace jouseki::game {

using protocol::Action, protocol::Colour, protocol::Player;

// A position, with its score if it has one.
class Rated {
 public:
  explicit Rated(Key key = kEmptyKey, std::optional<scores::Score> score = {})
      : key_(key),
        value_(score ? score->value : 0),
        has_score_(score.has_value()),
        is_verdict_(score && score->is_verdict) {}

  Key key() const { return key_; }
  std::optional<scores::Score> score() const {
    if (!has_score_) return {};
    return scores::Score{value_, is_verdict_};
  }
  // The score as a number for one colour, or 0.
  std::int64_t points_for(Colour colour) const {
    return colour == Colour::black ? value_ : -std::int64_t{value_};
  }

 private:
  Key key_;
  std::int32_t value_;
  bool has_score_;
  bool is_verdict_;
};

// The position that one more stone makes.
struct Stone : Rated {
  Cell cell;          // in the canonical position before it
  bool starts_class;  // If not, it is the same in an offer as the stone before it.
};

// A state that waits for no pick.
struct Node : protocol::Turn {
  Rated position;
};

// A step from a node. That of an offer stands for all offers, and stays at its node.
struct Edge {
  Action action;
  int choice;  // the cell of a stone, or the number declared
  Node to;
};

// Finds the stones of a canonical position in a line that has another orientation.
class Orientation {
 public:
  explicit Orientation(const Position& line);

  Point point(Cell cell) const;
  protocol::Step step(const Edge& edge) const;

 private:
  Position line_;
  Symmetry from_canonical_;
};

class Tree {
 public:
  // The scores must outlive it.
  Tree(const Rule& rule, protocol::OfferSymmetry symmetry, const scores::Table& scores);
  ~Tree();

  const Rule& rule() const { return machine_.rule(); }
  const protocol::Machine& machine() const { return machine_; }
  const scores::Table& scores() const { return scores_; }
  // How many of the rule's variants have no score.
  std::uint64_t unscored() const { return unscored_; }

  Node root() const { return node(machine_.start()); }
  // Requires a state that waits for no pick.
  Node node(const protocol::State& state) const;
  Rated rated(const Position& position) const { return rated(position.key()); }

  // One for each variant that may be placed or offered next, class by class.
  std::span<const Stone> stones(const Node& node) const;
  int count_classes(const Node& node) const {
    return std::ranges::count_if(stones(node), &Stone::starts_class);
  }
  // Calls visit(stones) for each class of them.
  template <class Visit>
  void for_each_class(const Node& node, Visit visit) const {
    const std::span<const Stone> all = stones(node);
    for (auto first = all.begin(); first != all.end();) {
      const auto last = std::ranges::find_if(first + 1, all.end(), &Stone::starts_class);
      visit(std::span(first, last));
      first = last;
    }
  }

  // Calls test(edge) for each different step, until it returns true. Returns whether it did.
  template <class Test>
  bool any_edge(const Node& node, Test test) const;
  template <class Visit>
  void for_each_edge(const Node& node, Visit visit) const {
    any_edge(node, [&](const Edge& edge) {
      visit(edge);
      return false;
    });
  }
  // The step that places a stone farthest from the centre. It needs none of the others.
  Edge outermost_edge(const Node& node) const;

 private:
  struct Cache;

  Rated rated(Key key) const;
  protocol::State state(const Node& node) const;
  std::vector<Stone> find_stones(const Node& node, bool in_classes) const;
  int most_to_declare(const Node& node) const;

  protocol::Machine machine_;
  const scores::Table& scores_;
  std::uint64_t unscored_;
  std::unique_ptr<Cache> cache_;
};

template <class Test>
bool Tree::any_edge(const Node& node, Test test) const {
  const auto passes = [&](Action action, int choice, const Rated& position) {
    return test(Edge{action, choice, {machine_.turn_after(node, action, choice), position}});
  };
  const protocol::Stage& stage = machine_.stage(node);
  if (stage.action == Action::swap &&
      (passes(Action::keep, 0, node.position) || passes(Action::swap, 0, node.position))) {
    return true;
  }
  if (stage.places()) {
    return std::ranges::any_of(
        stones(node), [&](const Stone& stone) { return passes(Action::place, stone.cell, stone); });
  }
  const int most = stage.action == Action::declare ? most_to_declare(node) : 0;
  for (int number = 1; number <= most; ++number) {
    if (passes(Action::declare, number, node.position)) return true;
  }
  return machine_.allows(node, Action::offer) && test(Edge{Action::offer, 0, node});
}

// How many of the rule's variants have a score that passes the test.
std::uint64_t count_scores(const Rule& rule, const scores::Table& scores,
                           const std::function<bool(scores::Score)>& test);

}  // namespace jouseki::game
