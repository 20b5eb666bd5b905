#include "game/tree.h"

#include <tbb/concurrent_unordered_map.h>

#include <atomic>
#include <utility>

#include "base/random.h"
#include "board/openings.h"

namespace jouseki::game {

// The stones that a tree keeps, which take 512 MB.
constexpr StoneNumber kMaxKept = 1 << 25;

Orientation::Orientation(const Position& line)
    : line_(line), from_canonical_(inverse(to_canonical(line))) {}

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
  std::atomic<StoneNumber> kept = 0;
};

Tree::Tree(const Rule& rule, protocol::OfferSymmetry symmetry)
    : machine_(rule, symmetry), cache_(std::make_unique<Cache>()) {}

Tree::~Tree() = default;

Node Tree::node(const protocol::State& state) {
  assert(!state.picking);
  return {state, 0, state.position.key()};
}

StoneList Tree::stones(const Node& node) const {
  const bool offered = !machine_.stage(node).places();
  Cache::Stones& cache = offered ? cache_->offered : cache_->placed;
  const Key key = node.position;
  if (const auto found = cache.find(key); found != cache.end()) return StoneList(found->second);
  std::vector<Stone> found =
      find_stones(node, offered && machine_.symmetry() != protocol::OfferSymmetry::board);
  if (cache_->kept >= kMaxKept) return StoneList(std::move(found));
  StoneNumber number = cache_->kept.fetch_add(found.size());
  for (Stone& stone : found) stone.number = ++number;
  return StoneList(cache.emplace(key, std::move(found)).first->second);
}

std::uint64_t Tree::stones_kept() const { return cache_->kept; }

std::vector<Stone> Tree::find_stones(const Node& node, bool in_classes) const {
  const protocol::State from{node, Position::from_key(node.position, rule().board())};
  std::vector<std::pair<Key, protocol::Candidate>> results;  // each with its class
  results.reserve(kCells);
  for (const protocol::Candidate& result : machine_.results(from)) {
    results.emplace_back(in_classes ? machine_.identity(result.identity) : result.identity, result);
  }
  if (in_classes) std::ranges::stable_sort(results, {}, [](const auto& of) { return of.first; });

  std::vector<Stone> found;
  found.reserve(results.size());
  for (const auto& [kind, result] : results) {
    const bool is_new = found.empty() || kind != results[found.size() - 1].first;
    found.push_back({result.identity, 0, cell_of(rule().board(), result.point), is_new});
  }
  return found;
}

int Tree::most_to_declare(const Node& node) const {
  const int limit = machine_.stage(node).stones;
  return limit > 0 ? limit : stones(node).count_classes();
}

}  // namespace jouseki::game
