#include "enumerate/prefixes.h"

#include <tbb/parallel_for.h>

#include <numeric>

#include "enumerate/walk.h"

namespace jouseki::enumerate {
namespace {

std::uint64_t count_alone(const Limits& limits, Key prefix, Isa isa) {
  return run_on(isa, [&] {
    std::uint64_t variants = 0;
    walk(limits, Node::of(prefix), [&](const Block& block) {
      variants += block.rows();
      return true;
    });
    return variants;
  });
}

std::vector<Key> extend(const Limits& limits, const Node& start, int depth) {
  std::vector<Key> keys;
  walk_nodes(limits, start, depth, [&](const Node& node) {
    keys.push_back(node.key());
    return true;
  });
  return keys;
}

}  // namespace

std::vector<Key> list_prefixes(const Ending& ending, int depth) {
  assert(depth < ending.moves());
  return extend(Limits(ending), Node::of(kEmptyKey), depth);
}

int deepest_within(const Ending& ending, std::size_t limit) {
  const Limits limits(ending);
  for (int depth = 1; depth < ending.moves(); ++depth) {
    std::size_t found = 0;
    if (!walk_nodes(limits, Node::of(kEmptyKey), depth,
                    [&](const Node&) { return ++found <= limit; })) {
      return depth - 1;
    }
  }
  return ending.moves() - 1;
}

std::vector<std::uint64_t> sum_under(const Ending& ending, std::span<const Key> prefixes,
                                     int moves_left, const StopFlag& stop,
                                     const std::function<std::uint64_t(Key piece)>& walk) {
  std::vector<std::uint64_t> sums(prefixes.size());
  tbb::parallel_for(std::size_t{0}, prefixes.size(), [&](std::size_t i) {
    stop.check();
    const int depth = stones_in(prefixes[i]);
    if (ending.moves() - depth <= moves_left) {
      sums[i] = walk(prefixes[i]);
    } else {
      const std::vector<Key> longer = extend(Limits(ending), Node::of(prefixes[i]), depth + 1);
      const auto parts = sum_under(ending, longer, moves_left, stop, walk);
      sums[i] = std::accumulate(parts.begin(), parts.end(), std::uint64_t{0});
    }
  });
  return sums;
}

std::vector<std::uint64_t> count_under(const Ending& ending, std::span<const Key> prefixes,
                                       const StopFlag& stop, Isa isa) {
  constexpr int kMovesLeft = 4;  // A piece then takes some milliseconds.
  const Limits limits(ending);
  return sum_under(ending, prefixes, kMovesLeft, stop,
                   [&](Key piece) { return count_alone(limits, piece, isa); });
}

}  // namespace jouseki::enumerate
