#include "run/sizes.h"

#include <algorithm>

#include "enumerate/prefixes.h"
#include "jouseki/count.h"
#include "rows/prefix_table.h"

namespace jouseki::run {

std::uint64_t bands_of(const Rule& rule, std::uint64_t chunk_rows) {
  std::uint64_t bands = 0;
  for (const Ending& ending : rule.endings())
    bands += (count(ending).variants - 1) / chunk_rows + 1;
  return bands;
}

std::uint64_t walked_prefixes(const Plan& plan) {
  std::uint64_t prefixes = 0;
  for (std::size_t i = 0; i < plan.depths.size(); ++i) {
    prefixes += enumerate::list_prefixes(plan.rule.endings()[i], plan.depths[i].walked).size();
  }
  return prefixes;
}

std::uint64_t most_tasks(const Plan& plan) {
  return plan.product == kCounts ? walked_prefixes(plan) : plan.variants();
}

std::uint64_t chunks_in_a_file(const Plan& plan) {
  if (plan.product == kCounts || plan.selection) return 0;
  const std::uint64_t files = plan.split ? plan.tasks : 1;
  const std::uint64_t bands_in_a_file = (bands_of(plan.rule, plan.chunk_rows) - 1) / files + 1;
  std::uint64_t most = 0;
  for (const Ending& ending : plan.rule.endings()) {
    const std::uint64_t bands = std::min(bands_of(Rule(ending), plan.chunk_rows), bands_in_a_file);
    most = std::max(most, bands * ending.moves());
  }
  return most;
}

double estimated_table_bytes(const Plan& plan) {
  constexpr double kSegmentBytes = 5e3;
  double bytes = 20e3 + (plan.split ? kSegmentBytes * static_cast<double>(plan.tasks) : 0);
  for (std::size_t i = 0; i < plan.depths.size(); ++i) {
    bytes +=
        8.0 * static_cast<double>(rows::prefixes_at(plan.rule.endings()[i], plan.depths[i].walked));
  }
  return bytes;
}

double estimated_bytes(const Plan& plan) {
  double bytes = estimated_table_bytes(plan);
  if (plan.product == kCounts) return bytes;
  for (const Ending& ending : plan.rule.endings()) {
    // Each parent costs about five compressed bytes, and each row and each chunk a little more.
    const auto rows = static_cast<double>(count(ending).variants);
    bytes += 5.0 * static_cast<double>(rows::prefixes_at(ending, ending.moves() - 1));
    bytes += rows * ending.moves() * (0.001 + 120.0 / static_cast<double>(plan.chunk_rows));
  }
  return bytes;
}

}  // namespace jouseki::run
