#include "game/asking/prover.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

namespace jouseki::game {
namespace {

// Scores that are at least this likely to be needed may wait in the oracle's queue.
constexpr float kAlmostCertain = 0.9F;
// To keep engines from idling, it asks down to each of these chances in turn.
constexpr std::array kLesserChances = {0.75F, 0.6F, 0.45F, 0.3F, 0.15F};
// What a stone gains on its guess if its score will serve twice.
constexpr float kWorthOfSharing = 0.35F;
constexpr float kWorthOfHavingHeld = 1000;  // more than any guess or number declared

int move_of(const Edge& step) {
  return stones_in(step.to.position) + (step.action == Action::offer ? 1 : 0);
}

}  // namespace

// The state of an open claim of the player who decides. It holds if enough groups of steps have a
// step that holds. The groups of an offer are its classes of stones. Elsewhere each step is a
// group, and one is enough.
struct Prover::Proof {
  struct Part {
    Attempt attempt;
    std::uint8_t group;
  };

  std::optional<bool> verdict() const {
    if (needed <= 0) return true;
    return needed > open_groups ? std::optional(false) : std::nullopt;
  }

  bool is_open(const Part& part) const { return steps_left[part.group] > 0; }

  void record(const Part& part, bool holds) {
    std::uint8_t& left = steps_left[part.group];
    left = holds ? 0 : left - 1;
    needed -= holds ? 1 : 0;
    open_groups -= left == 0 ? 1 : 0;
  }

  // The chance that the verdict will need a step which has so many open ones before it. The first
  // few are needed however they turn out. Beyond those, the more steps have failed in spite of a
  // better guess, the more are likely to fail.
  float chance_of_needing(int before) const {
    const int beyond = before + 1 - std::min(needed, open_groups - needed + 1);
    if (beyond <= 0) return 1;
    return static_cast<float>(failures + 1) / static_cast<float>(failures + 1 + beyond);
  }

  int needed = 1;  // how many more groups must hold
  int open_groups = 0;
  int failures = 0;
  std::array<std::uint8_t, kCells + 2> steps_left{};  // in each group that is open
  std::vector<Part> parts;                            // The next one to try is last.
};

Prover::Prover(const Game& game, const Supply& supply, Guesser& guesser)
    : game_(game),
      tree_(game.tree()),
      supply_(supply),
      guesser_(guesser),
      solver_(game, in_words(game, supply.trust)) {
  if (supply.trust.error > 0) at_face_value_.emplace(game, in_words(game, {supply.trust.margin}));
  const Ending whole(game.rule().squares(), game.rule().board());
  for (int moves = 1; moves < whole.moves(); ++moves) {
    if (game.rule().ending(moves + 1) != nullptr) {
      starts_[moves].emplace(rules::start_of(whole, moves));
    }
  }
}

Prover::~Prover() = default;

void Prover::settle(const Claim& claim, Then then) {
  ++headway_.claims;
  questions_[move_of(claim.step)].push_back({{claim}, std::move(then)});
}

std::optional<bool> Prover::holds(const Claim& claim) {
  const auto& [step, player, value] = claim;
  const Node& node = step.to;
  if (!tree_.machine().finished(node)) {
    const Claim own = for_decider(claim);
    if (const bool* known = settled_like(own).find(node.position)) {
      return *known == (own.player == player);
    }
    // The solver would remember an offer as unsure, and so miss the scores that come later.
    if (step.action == Action::offer) return {};
  }
  const Range range = tree_.machine().finished(node)
                          ? solver_.range(node.position, node.colour_of(player))
                          : solver_.range(step, player);
  if (range.low >= value) return true;
  return range.high < value ? std::optional(false) : std::nullopt;
}

void Prover::run() {
  for (ask_for_more(); !awaited_.empty(); ask_for_more()) receive();
}

void Prover::ask_for_more() {
  const auto ask_down_to = [this](float chance, std::size_t room) {
    least_chance_ = chance;
    room_ = room;
    if (has_room()) go_through_questions();
  };
  ask_down_to(1, supply_.oracle.capacity());
  ask_down_to(kAlmostCertain, supply_.oracle.capacity());
  for (const float chance : kLesserChances) ask_down_to(chance, supply_.oracle.engines());
  if (!wanted_.empty()) supply_.oracle.ask(std::exchange(wanted_, {}));
}

// The earliest moves come first, so that a job which is stopped has settled what it can.
void Prover::go_through_questions() {
  std::vector<Question> open;
  while (has_room()) {
    auto* queue = std::ranges::find_if_not(questions_, &std::deque<Question>::empty);
    if (queue == questions_.end()) break;
    Question question = std::move(queue->front());
    queue->pop_front();
    if (const auto verdict = pursue(question.attempt, 1)) {
      conclude(question, *verdict);
    } else {
      open.push_back(std::move(question));
    }
  }
  for (; !open.empty(); open.pop_back()) {
    questions_[move_of(open.back().attempt.claim.step)].push_front(std::move(open.back()));
  }
}

void Prover::conclude(const Question& question, bool holds) {
  ++headway_.settled;
  // Scores that are there already can settle claims for a long time, with no wait for the oracle.
  if (headway_.settled % 256 == 0) report_progress();
  if (question.then) question.then(question.attempt.claim, holds);
}

// Returns whether the claim holds, if the scores so far settle that. Otherwise it wants the next
// scores that the claim needs. `chance` is that of the claim itself being needed.
std::optional<bool> Prover::pursue(Attempt& attempt, float chance) {
  const Claim& claim = attempt.claim;
  if (const auto known = attempt.proof ? std::nullopt : holds(claim)) return known;
  const Key position = claim.step.to.position;
  if (tree_.machine().finished(claim.step.to)) {
    if (awaited_.insert(position).second) wanted_.push_back(position);
    return {};
  }

  const Claim own = for_decider(claim);
  if (!attempt.proof) attempt.proof = begin_proof(own);
  Proof& proof = *attempt.proof;
  int open = 0;
  for (std::size_t i = proof.parts.size(); i-- > 0 && !proof.verdict() && has_room();) {
    Proof::Part& part = proof.parts[i];
    if (proof.is_open(part)) {
      const float need = chance * proof.chance_of_needing(open);
      if (need < least_chance_) break;
      const std::optional<bool> verdict = pursue(part.attempt, need);
      if (!verdict) {
        ++open;
        continue;
      }
      proof.record(part, *verdict);
      proof.failures += *verdict ? 0 : 1;
    }
    proof.parts.erase(proof.parts.begin() + i);
  }

  const std::optional<bool> verdict = proof.verdict();
  if (!verdict) return {};
  settled_like(own).insert(position, *verdict);
  return *verdict == (own.player == claim.player);
}

std::unique_ptr<Prover::Proof> Prover::begin_proof(const Claim& claim) {
  auto proof = std::make_unique<Proof>();
  const auto add = [&](const Edge& step, bool starts_group) {
    proof->open_groups += starts_group ? 1 : 0;
    const auto group = static_cast<std::uint8_t>(proof->open_groups - 1);
    ++proof->steps_left[group];
    proof->parts.push_back({{{step, claim.player, claim.value}}, group});
  };
  const Node& node = claim.step.to;
  if (claim.step.action == Action::offer) {
    offers_begun_.insert(node.position);
    proof->needed = tree_.machine().stones_to_offer(node);
    const StoneList stones = tree_.stones(node);
    game_.prefetch(stones);
    for (const Stone& stone : stones) add(tree_.pick(node, stone), stone.starts_class);
  } else {
    tree_.for_each_edge(node, [&](const Edge& edge) { add(edge, true); });
  }

  // What is known already costs nothing, so it counts first.
  std::erase_if(proof->parts, [&](const Proof::Part& part) {
    if (proof->verdict() || !proof->is_open(part)) return true;
    const std::optional<bool> known = holds(part.attempt.claim);
    if (known) proof->record(part, *known);
    return known.has_value();
  });
  if (!proof->verdict()) put_in_order(*proof, claim);
  return proof;
}

void Prover::put_in_order(Proof& proof, const Claim& claim) {
  const Edge& step = claim.step;
  const protocol::Machine& machine = tree_.machine();
  const Player player = claim.player;
  const bool places_own_colour =
      protocol::colour_of(stones_in(step.to.position)) == machine.to_act(step.to);
  const auto promise = [&](const Edge& next) -> float {
    switch (next.action) {
      case Action::offer:  // It is the cheapest step to prove, and often wins.
        return 4;
      case Action::declare:  // The greatest number needs the scores of all the others.
        return static_cast<float>(next.choice);
      case Action::swap:
      case Action::keep:  // Black has the first move, and is the likelier to stand better.
        return next.to.black == player ? 3 : 2;
      case Action::place:
      case Action::pick:
        break;
    }
    const float guess = (places_own_colour ? 1.0F : -1.0F) * guesser_.guess(next.to.position);
    const bool may_be_swapped =
        !machine.finished(next.to) && machine.to_swap(next.to) == other(player);
    return may_be_swapped ? -std::abs(guess) : guess;
  };
  std::vector<std::pair<float, int>> order;
  order.reserve(proof.parts.size());
  for (const Proof::Part& part : proof.parts) {
    const Edge& next = part.attempt.claim.step;
    // A step that holds by the shallow scores has only to be confirmed.
    const bool held = at_face_value_ && at_face_value_->is_sure_of(next, player, claim.value);
    order.emplace_back(promise(next) + (held ? kWorthOfHavingHeld : 0), order.size());
  }
  std::ranges::sort(order);
  if (step.action == Action::offer) {
    // Few offers need more stones than these, unless they need them all.
    const auto best =
        std::span(order).last(std::min<std::size_t>(order.size(), 8 + 3 * proof.needed));
    for (auto& [merit, index] : best) {
      merit += serves_another_offer(proof.parts[index].attempt.claim.step) ? kWorthOfSharing : 0;
    }
    std::ranges::sort(best);
  }
  std::vector<Proof::Part> parts;
  parts.reserve(order.size());
  for (const auto& [merit, index] : order) parts.push_back(std::move(proof.parts[index]));
  proof.parts = std::move(parts);
}

// Whether the stone's variant can also be offered in a position whose offers have yet to be
// examined.
bool Prover::serves_another_offer(const Edge& pick) const {
  const Key variant = pick.to.position;
  const int last = stones_in(variant) - 1;
  const int side = last < 2 ? 0 : tree_.rule().squares()[last - 2];
  if (pick.choice >= side * side) return false;
  bool serves = false;
  for_each_position_before(variant, [&](Key before) {
    serves = serves || (starts_[last]->admit(before) && offers_begun_.find(before) == nullptr);
  });
  return serves;
}

// Requires a claim of the player who decides.
KeyMap<bool>& Prover::settled_like(const Claim& claim) {
  const Node& node = claim.step.to;
  return settled_[{node.stage, node.declared, claim.step.action == Action::offer, claim.value}];
}

// One player gets at least even exactly if the other gets no win. So a claim of the player who does
// not decide holds exactly if this one does not.
Claim Prover::for_decider(const Claim& claim) const {
  const Player decider = tree_.machine().to_decide(claim.step.to);
  return {claim.step, decider, decider == claim.player ? claim.value : 1 - claim.value};
}

void Prover::report_progress() const {
  if (supply_.on_progress) supply_.on_progress(headway_);
}

void Prover::receive() {
  std::vector<scores::Entry> entries;
  while (entries.empty()) {
    report_progress();
    entries = supply_.oracle.collect();
  }
  for (const scores::Entry& entry : entries) {
    const std::optional<scores::Score> old = supply_.scores.find(entry.key);
    const Range before = supply_.trust.in_words(old);
    const Range now = supply_.trust.in_words(entry.score);
    assert(now.is_sure());
    was_misled_ = was_misled_ || now.low < before.low || now.high > before.high;
    supply_.scores.set(entry.key, entry.score);
    if (supply_.on_score) supply_.on_score(entry, old);
    guesser_.learn(entry);
    awaited_.erase(entry.key);
  }
}

}  // namespace jouseki::game
