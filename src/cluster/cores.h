// Sharing a node's cores among the ranks on it.
#pragma once

#include <bitset>
#include <span>

namespace jouseki::cluster {

using CoreSet = std::bitset<1024>;

// The cores that a process may run on. Process 0 stands for the calling process.
CoreSet cores_of(int process);

// The threads that a rank should start: its share of each of its cores, rounded up. `node` has
// the cores of every rank on the node, this one included.
int fair_threads(const CoreSet& own, std::span<const CoreSet> node);

// The cores that the launcher may use and no rank may.
int idle_cores(const CoreSet& launcher, std::span<const CoreSet> node);

}  // namespace jouseki::cluster
