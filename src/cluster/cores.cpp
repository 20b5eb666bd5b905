#include "cluster/cores.h"

#include <sched.h>

#include <algorithm>
#include <cmath>
#include <thread>

namespace jouseki::cluster {

CoreSet cores_of(int process) {
  cpu_set_t mask;
  const bool known = ::sched_getaffinity(process, sizeof mask, &mask) == 0;
  const std::size_t online = known ? 0 : std::thread::hardware_concurrency();
  CoreSet cores;
  for (std::size_t core = 0; core < cores.size(); ++core) {
    cores[core] = known ? CPU_ISSET(core, &mask) : core < online;
  }
  return cores;
}

int fair_threads(const CoreSet& own, std::span<const CoreSet> node) {
  double share = 0;
  for (std::size_t core = 0; core < own.size(); ++core) {
    if (!own[core]) continue;
    share += 1.0 / std::ranges::count_if(node, [&](const CoreSet& rank) { return rank[core]; });
  }
  constexpr double kRoundingError = 1e-6;
  return std::max(1, static_cast<int>(std::ceil(share - kRoundingError)));
}

int idle_cores(const CoreSet& launcher, std::span<const CoreSet> node) {
  CoreSet idle = launcher;
  for (const CoreSet& rank : node) idle &= ~rank;
  return static_cast<int>(idle.count());
}

}  // namespace jouseki::cluster
