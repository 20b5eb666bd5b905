// What the environment says about how this process was started. None of this starts MPI.
#pragma once

#include <optional>

namespace jouseki::cluster {

// This process's rank, if mpirun, srun --mpi=pmix or the like started it.
std::optional<int> launched_rank();

// Whether standard error ends up on a terminal as it is written, directly or through mpirun.
bool errors_reach_terminal();

}  // namespace jouseki::cluster
