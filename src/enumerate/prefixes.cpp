#include "enumerate/prefixes.h"

#include <tbb/parallel_for.h>

#include <numeric>

#include "enumerate/walk.h"

namespace jouseki::enumerate {
namespace {

// A prefix that lacks more moves than this is shared among threads. The rest take milliseconds.
constexpr int kMaxMovesAlone = 4;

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

std::vector<std::uint64_t> count_each(const Limits& limits, std::span<const Key> prefixes,
                                      const StopFlag& stop, Isa isa) {
  std::vector<std::uint64_t> counts(prefixes.size());
  tbb::parallel_for(std::size_t{0}, prefixes.size(), [&](std::size_t i) {
    stop.check();
    const int depth = stones_in(prefixes[i]);
    if (limits.moves - depth <= kMaxMovesAlone) {
      counts[i] = count_alone(limits, prefixes[i], isa);
    } else {
      const auto parts =
          count_each(limits, extend(limits, Node::of(prefixes[i]), depth + 1), stop, isa);
      counts[i] = std::accumulate(parts.begin(), parts.end(), std::uint64_t{0});
    }
  });
  return counts;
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

std::vector<std::uint64_t> count_under(const Ending& ending, std::span<const Key> prefixes,
                                       const StopFlag& stop, Isa isa) {
  return count_each(Limits(ending), prefixes, stop, isa);
}

}  // namespace jouseki::enumerate
