#include "rows/prefix_table.h"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>

#include "base/typed_error.h"
#include "base/units.h"
#include "count/under_prefix.h"
#include "enumerate/prefixes.h"
#include "jouseki/count.h"

namespace jouseki::rows {

void PrefixTable::add(Key prefix, std::uint64_t variants) {
  if (variants == 0) return;
  if (prefixes.empty() || prefixes.back() != prefix_of(prefix, depth)) {
    prefixes.push_back(prefix_of(prefix, depth));
    counts.push_back(0);
  }
  counts.back() += variants;
}

std::uint64_t PrefixTable::variants() const {
  return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
}

std::vector<std::uint64_t> count_each(const Ending& ending, std::span<const Key> prefixes,
                                      const StopFlag& stop) {
  const rules::Limits limits(ending);
  std::vector<std::uint64_t> counts(prefixes.size());
  tbb::parallel_for(std::size_t{0}, prefixes.size(), [&](std::size_t i) {
    stop.check();
    counts[i] = counting::variants_under(limits, prefixes[i]);
  });
  return counts;
}

PrefixTable count_prefixes(const Ending& ending, int depth, const StopFlag& stop) {
  const std::vector<Key> prefixes = enumerate::list_prefixes(ending, depth);
  const std::vector<std::uint64_t> counts = count_each(ending, prefixes, stop);
  PrefixTable table{depth};
  for (std::size_t i = 0; i < prefixes.size(); ++i) table.add(prefixes[i], counts[i]);
  if (table.variants() == count(ending).variants) return table;
  throw Error(fmt::format(
      "the prefixes of {} add up to {} variants, but it has {}. This is a fault of jouseki or of "
      "the hardware",
      ending.to_string(), with_commas(table.variants()), with_commas(count(ending).variants)));
}

std::uint64_t prefixes_at(const Ending& ending, int depth) {
  std::vector<int> sides = rules::sorted_squares(ending);
  sides.resize(depth);
  return depth == 0 ? 1 : count(Ending(sides, ending.board())).variants;
}

void check_prefix_depth(const Rule& rule, int depth) {
  constexpr std::uint64_t kMaxPrefixes = 3'000'000;
  if (depth < 0 || depth >= rule.moves()) {
    throw TypedError(BadPrefixDepth(),
                     fmt::format("the depth must be from 0 to {} for a rule of {}",
                                 rule.moves() - 1, counted(rule.moves(), "move")));
  }
  std::uint64_t prefixes = 0;
  for (const Ending& ending : rule.endings()) {
    prefixes += prefixes_at(ending, std::min(depth, ending.moves() - 1));
  }
  if (prefixes <= kMaxPrefixes) return;
  throw TypedError(
      BadPrefixDepth(),
      fmt::format("a depth of {} gives {} prefixes, and the limit is {}; use a smaller one", depth,
                  with_commas(prefixes), with_commas(kMaxPrefixes)));
}

}  // namespace jouseki::rows
