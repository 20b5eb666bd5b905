#include "cluster/launcher.h"

#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <string>

namespace jouseki::cluster {

std::optional<int> launched_rank() {
  for (const char* name : {"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK"}) {
    if (const char* rank = std::getenv(name)) return std::atoi(rank);
  }
  return {};
}

bool errors_reach_terminal() {
  if (const char* term = std::getenv("TERM"); term != nullptr && term == std::string("dumb")) {
    return false;
  }
  if (::isatty(STDERR_FILENO) != 0) return true;
  if (!launched_rank()) return false;
  // Open MPI 5's mpirun holds back an unfinished line, and at the end puts it on standard output.
  if (std::getenv("PRTE_LAUNCHED") != nullptr) return false;
  // A rank writes to a pipe, which the launcher copies to its own standard error.
  std::error_code unknown;
  const std::string target =
      std::filesystem::read_symlink("/proc/" + std::to_string(::getppid()) + "/fd/2", unknown);
  return target.starts_with("/dev/pts/") || target.starts_with("/dev/tty");
}

}  // namespace jouseki::cluster
