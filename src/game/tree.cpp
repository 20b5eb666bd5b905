#include "game/tree.h"

#include <tbb/concurrent_unordered_map.h>

#include <atomic>
#include <utility>

#include "base/random.h"
#include "board/openings.h"

namespace jouseki::game {

Orientation::Orientation(const Position& line) : line_(line) {
  const auto images = pack_images(stones_of(line), line.size());
  from_canonical_ = inverse(std::ranges::min_element(images) - images.begin());
}

Point Orientation::point(Cell cell) const {
  const Point found = point_of(line_.board(), image(from_canonical_, cell));
  // Of two third moves that mirror each other, players know the one that diagrams show.
  const Opening* opening = line_.size() == 2 ? opening_of(line_.after(found)) : nullptr;
  if (opening == nullptr) return found;
  const Position usual = opening->position(line_.board());
  return usual.first(2) == line_ ? usual[2] : found;
}

protocol::Step Orientation::step(const Edge& edge) const {
  assert(edge.action != Action::offer);
  if (edge.action != Action::place) return {.action = edge.action, .number = edge.choice};
  return {.action = edge.action, .point = point(static_cast<Cell>(edge.choice))};
}

// A move is placed in only one square and offered in only one, so a position has at most two lists
// of stones.
struct Tree::Cache {
  // The map looks only at a hash's low bits, which are the same in all short keys.
  struct Hash {
    std::size_t operator()(Key key) const { return SplitMix64(key).next(); }
  };
  using Stones = tbb::concurrent_unordered_map<Key, std::vector<Stone>, Hash>;

  // By default a look-up would follow a chain of about four entries, each a cache miss.
  Cache() {
    placed.max_load_factor(0.5);
    offered.max_load_factor(0.5);
  }

  Stones placed;
  Stones offered;
  std::atomic<std::uint64_t> listed = 0;
};

Tree::Tree(const Rule& rule, protocol::OfferSymmetry symmetry)
    : machine_(rule, symmetry), cache_(std::make_unique<Cache>()) {}

Tree::~Tree() = default;

Node Tree::node(const protocol::State& state) {
  assert(!state.picking);
  return {state, 0, state.position.key()};
}

protocol::State Tree::state(const Node& node) const {
  return {node, Position::from_key(node.position, rule().board())};
}

std::span<const Stone> Tree::stones(const Node& node) const {
  const bool offered = !machine_.stage(node).places();
  Cache::Stones& cache = offered ? cache_->offered : cache_->placed;
  const Key key = node.position;
  if (const auto found = cache.find(key); found != cache.end()) return found->second;
  const bool in_classes = offered && machine_.symmetry() != protocol::OfferSymmetry::board;
  return cache.emplace(key, find_stones(node, in_classes)).first->second;
}

std::uint64_t Tree::stones_listed() const { return cache_->listed; }

std::vector<Stone> Tree::find_stones(const Node& node, bool in_classes) const {
  const protocol::State from = state(node);
  std::vector<std::pair<Key, protocol::Candidate>> results;  // each with its class
  for (const protocol::Candidate& result : machine_.results(from)) {
    results.emplace_back(
        in_classes ? machine_.identity(from.position.after(result.point)) : result.identity,
        result);
  }
  if (in_classes) std::ranges::stable_sort(results, {}, [](const auto& of) { return of.first; });

  std::vector<Stone> found;
  found.reserve(results.size());
  std::uint64_t number = cache_->listed.fetch_add(results.size());
  for (const auto& [kind, result] : results) {
    const bool is_new = found.empty() || kind != results[found.size() - 1].first;
    found.push_back({result.identity,
                     std::in_range<StoneNumber>(++number) ? static_cast<StoneNumber>(number) : 0,
                     cell_of(rule().board(), result.point), is_new});
  }
  return found;
}

int Tree::most_to_declare(const Node& node) const {
  const int limit = machine_.stage(node).stones;
  return limit > 0 ? limit : count_classes(node);
}

Edge Tree::outermost_edge(const Node& node) const {
  const protocol::State from = state(node);
  const Point point = machine_.free_points(from).back();
  return {Action::place,
          cell_of(rule().board(), point),
          {machine_.turn_after(node, Action::place), 0, from.position.after(point).key()}};
}

}  // namespace jouseki::game
