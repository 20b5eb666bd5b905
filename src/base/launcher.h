// What the environment says about how this process was started. None of this starts MPI.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace jouseki::inline base {

// What mpirun, srun or the like has told this process. A rank's children inherit it, so it does not
// show that the other ranks run the same command, or jouseki at all.
struct Launch {
  std::string_view variable;  // that has the rank
  int rank;
  std::optional<int> ranks;
  bool has_peers;  // MPI may find other ranks.
};

std::optional<Launch> launch();

// Whether mpirun started this very command line on every rank, and this is not the first. `words`
// are the program and its arguments.
bool repeats_first_rank(std::span<const std::string> words);

// mpirun's command line up to our arguments, if mpirun is this process's parent, as it
// usually is of the first rank. Otherwise it is empty.
std::vector<std::string> launcher_words(std::span<const std::string> words);
// Whether Slurm started this process as a rank, with no mpirun between them.
bool started_by_srun();

std::string host_name();

// Whether standard error ends up on a terminal as it is written, directly or through mpirun.
bool errors_reach_terminal();

}  // namespace jouseki::inline base
