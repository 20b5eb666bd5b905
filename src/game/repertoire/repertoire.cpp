#include "game/repertoire/repertoire.h"

#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <set>
#include <tuple>
#include <unordered_set>
#include <utility>

#include "board/line.h"
#include "game/repertoire/cover.h"

namespace jouseki::game {
namespace {

using protocol::Step;

// Plays the seat against every opponent. It relies on the variants that are known where those are
// enough, and elsewhere on those of a cover too.
class Walk {
 public:
  Walk(const Game& game, Player seat, const Preparation& known, const Preparation& learned)
      : game_(game),
        tree_(game.tree()),
        machine_(game.machine()),
        known_(known),
        before_(game, known.evaluator(game)),
        after_(game, learned.evaluator(game)),
        found_{seat} {}

  Repertoire run() && {
    follow(tree_.root(), Position(tree_.rule().board()), 0);
    for (auto& [node, line, hole] : own_offers_) {
      steps_ = std::move(hole);
      take_offer(node, line, steps_.size());
    }
    found_.variants.assign(variants_.begin(), variants_.end());
    std::ranges::sort(found_.variants);
    return std::move(found_);
  }

 private:
  // The player's own offers are chosen last, so that they can use variants which the rest of the
  // repertoire needs anyway.
  struct OwnOffer {
    Node node;
    Position line;
    std::vector<Step> hole;
  };

  // `hole` counts the steps up to the opponent's last choice. A variant that is not known is a hole
  // after that choice.
  void follow(const Node& node, const Position& line, std::size_t hole) {
    if (machine_.finished(node)) return reach(line, node.position, hole);
    if (!seen_.emplace(pack_line(line), node.stage, node.declared, node.black).second) return;
    if (machine_.to_decide(node) == found_.seat) return take(node, line, own_edge(node), hole);
    tree_.for_each_edge(node, [&](const Edge& edge) {
      // A choice of colours at the very end adds nothing to learn.
      const bool matters = hole == 0 || !machine_.finished(edge.to);
      take(node, line, edge, matters ? steps_.size() + 1 : hole);
    });
  }

  // A step that does not lose, and that needs no learning if there is such a step.
  Edge own_edge(const Node& node) {
    Solver& solver = before_.least(node, found_.seat) >= 0 ? before_ : after_;
    Edge chosen{Action::offer, 0, node};
    tree_.any_edge(node, [&](const Edge& edge) {
      chosen = edge;
      return solver.least(edge, found_.seat) >= 0;
    });
    return chosen;
  }

  void take(const Node& node, const Position& line, const Edge& edge, std::size_t hole) {
    const bool is_own = machine_.to_decide(node) == found_.seat;
    if (edge.action == Action::offer) {
      if (!is_own) return take_offer(node, line, hole);
      const auto steps = std::span(steps_).first(hole);
      return own_offers_.push_back({node, line, {steps.begin(), steps.end()}});
    }
    const Step step = Orientation(line).step(edge);
    if (is_own) found_.decisions.push_back({line, node, step});
    steps_.push_back(step);
    follow(edge.to, step.action == Action::place ? line.after(step.point) : line, hole);
    steps_.pop_back();
  }

  void take_offer(const Node& node, const Position& line, std::size_t hole) {
    const auto price = [&](Key variant) {
      return known_.knows(game_, variant) || variants_.contains(variant) ? 0 : 1;
    };
    const StoneList all = tree_.stones(node);
    std::vector<Safeguard> guards = safeguards(after_, node, all, found_.seat, price);
    guards.resize(safeguards_needed(machine_, node, found_.seat, all.count_classes()));
    std::vector<Stone> stones;
    for (const Safeguard guard : guards) stones.insert(stones.end(), guard.begin(), guard.end());
    const Colour own = node.colour_of(found_.seat);
    std::ranges::stable_sort(stones, std::greater(),
                             [&](const Stone& stone) { return game_.points(stone.position, own); });

    const bool offers = machine_.to_decide(node) == found_.seat;
    const Orientation orientation(line);
    Step step{offers ? Action::offer : Action::pick};
    steps_.push_back(offers ? step : worst_offer(node, orientation));
    for (const Stone& stone : stones) {
      step.offered.push_back(orientation.point(stone.cell));
      reach(line.after(step.offered.back()), stone.position, hole);
    }
    steps_.pop_back();
    if (offers || machine_.stones_to_offer(node) > 1)
      found_.decisions.push_back({line, node, step});
  }

  // The opponent's most awkward offer, which has as many unknown or losing stones as it can.
  Step worst_offer(const Node& node, const Orientation& orientation) const {
    const Colour own = node.colour_of(found_.seat);
    const auto rank = [&](const Stone& stone) {
      return std::pair(before_.least(stone.position, own) >= 0, game_.points(stone.position, own));
    };
    std::vector<Stone> stones;
    tree_.stones(node).for_each_class(
        [&](std::span<const Stone> alike) { stones.push_back(std::ranges::min(alike, {}, rank)); });
    std::ranges::stable_sort(stones, {}, rank);
    Step offer{Action::offer};
    for (const Stone& stone : std::span(stones).first(machine_.stones_to_offer(node))) {
      offer.offered.push_back(orientation.point(stone.cell));
    }
    return offer;
  }

  void reach(const Position& line, Key variant, std::size_t hole) {
    if (known_.knows(game_, variant) || !lines_.insert(pack_line(line)).second) return;
    const Lesson lesson{line, variant, game_.score(variant).value()};
    found_.lessons.push_back(lesson);
    if (!variants_.insert(variant).second) return;
    std::vector<Step> steps(steps_.begin(), steps_.begin() + hole);
    if (found_.holes.empty() || found_.holes.back().steps != steps) {
      found_.holes.push_back({std::move(steps), {}});
    }
    found_.holes.back().lessons.push_back(lesson);
  }

  const Game& game_;
  const Tree& tree_;
  const protocol::Machine& machine_;
  const Preparation& known_;
  Solver before_;  // with what is known
  Solver after_;   // with the cover learned too
  Repertoire found_;
  std::vector<Step> steps_;
  std::vector<OwnOffer> own_offers_;
  std::set<std::tuple<std::uint64_t, int, int, Player>> seen_;  // each line with its turn
  std::unordered_set<std::uint64_t> lines_;                     // of the lessons
  std::unordered_set<Key> variants_;
};

}  // namespace

std::optional<Repertoire> find_repertoire(const Game& game, Player seat, const Preparation& known) {
  const std::optional<std::vector<Key>> cover = find_cover(game, seat, known);
  if (!cover) {
    const Range range = Solver(game, in_words(game, known.trust)).range(game.tree().root(), seat);
    if (range.high >= 0) check_scored(game);
    return {};
  }
  KeyMap<bool> added;
  for (const Key key : *cover) added.insert(key);
  Preparation learned = known;
  learned.learned = [&](Key key) {
    return added.find(key) != nullptr || (known.learned && known.learned(key));
  };
  return Walk(game, seat, known, learned).run();
}

Repertoires find_repertoires(const Game& game, const Preparation& known) {
  Repertoires found;
  tbb::parallel_invoke([&] { found[0] = find_repertoire(game, Player::first, known); },
                       [&] { found[1] = find_repertoire(game, Player::second, known); });
  return found;
}

std::vector<Key> variants_of(const Repertoires& repertoires) {
  std::vector<Key> keys;
  for (const auto& [key, line] : lines_of(repertoires)) keys.push_back(key);
  std::ranges::sort(keys);
  return keys;
}

std::unordered_map<Key, Position> lines_of(const Repertoires& repertoires) {
  std::unordered_map<Key, Position> lines;
  for (const auto& repertoire : repertoires) {
    if (!repertoire) continue;
    for (const Lesson& lesson : repertoire->lessons) lines.emplace(lesson.variant, lesson.line);
  }
  return lines;
}

}  // namespace jouseki::game
