#include "cluster/launcher.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <vector>

#include "base/text.h"
#include "base/units.h"

namespace jouseki::cluster {
namespace {

// Empty if it is not set.
std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::filesystem::path parent_process() { return "/proc/" + std::to_string(::getppid()); }

std::vector<std::string> words_of_parent() {
  std::ifstream file(parent_process() / "cmdline");
  std::vector<std::string> words;
  for (std::string word; std::getline(file, word, '\0');) words.push_back(word);
  return words;
}

}  // namespace

std::optional<Launch> launch() {
  struct Protocol {
    const char* rank;
    const char* ranks;
    bool always_tells_ranks;
  };
  for (const Protocol& protocol : {Protocol{"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", true},
                                   Protocol{"PMIX_RANK", "SLURM_STEP_NUM_TASKS", false},
                                   Protocol{"PMI_RANK", "PMI_SIZE", true}}) {
    const auto rank = parse_number<int>(variable(protocol.rank));
    if (!rank) continue;
    const auto ranks = parse_number<int>(variable(protocol.ranks));
    return Launch{protocol.rank, *rank, ranks, ranks > 1 || !protocol.always_tells_ranks};
  }
  return {};
}

bool repeats_first_rank(std::span<const std::string> words) {
  return parse_number<int>(variable("OMPI_COMM_WORLD_RANK")) > 0 &&
         variable("OMPI_NUM_APP_CTX") == "1" &&
         std::filesystem::path(variable("OMPI_COMMAND")).filename() ==
             std::filesystem::path(words[0]).filename() &&
         variable("OMPI_ARGV") == fmt::format("{}", fmt::join(words.subspan(1), " "));
}

std::string launcher_command(std::span<const std::string> words, int ranks) {
  if (ranks == 1) return "jouseki";
  // The first rank is usually the launcher's own child, whose line then ends with ours.
  std::vector<std::string> line = words_of_parent();
  const auto arguments = words.subspan(1);
  if (line.size() > words.size() &&
      std::ranges::equal(std::span(line).last(arguments.size()), arguments)) {
    line.resize(line.size() - arguments.size());
  } else if (variable("OMPI_COMM_WORLD_RANK").empty() && !variable("SLURM_STEP_ID").empty()) {
    line = {"srun", "--mpi=pmix", "-n", std::to_string(ranks), words[0]};
  } else {
    line = {"mpirun", "--bind-to", "none", "-np", std::to_string(ranks), words[0]};
  }
  return shell_line(line);
}

std::string host_name() {
  utsname names{};
  ::uname(&names);
  return printable(names.nodename);
}

bool errors_reach_terminal() {
  if (variable("TERM") == "dumb") return false;
  if (::isatty(STDERR_FILENO) != 0) return true;
  if (!launch()) return false;
  // Open MPI 5's mpirun holds back an unfinished line, and at the end puts it on standard output.
  if (!variable("PRTE_LAUNCHED").empty()) return false;
  // A rank writes to a pipe, which the launcher copies to its own standard error.
  std::error_code unknown;
  const std::string target = std::filesystem::read_symlink(parent_process() / "fd/2", unknown);
  return target.starts_with("/dev/pts/") || target.starts_with("/dev/tty");
}

}  // namespace jouseki::cluster
