#include "base/launcher.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "base/text.h"
#include "base/units.h"

namespace jouseki::inline base {
namespace {

// Empty if it is not set.
std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::filesystem::path parent_process() { return "/proc/" + std::to_string(::getppid()); }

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

std::vector<std::string> launcher_words(std::span<const std::string> words) {
  std::ifstream parent(parent_process() / "cmdline");
  std::vector<std::string> line;
  for (std::string word; std::getline(parent, word, '\0');) line.push_back(word);
  const auto arguments = words.subspan(1);
  std::error_code unknown;
  const std::string program = read_symlink(parent_process() / "exe", unknown).filename();
  if ((program != "orterun" && program != "mpirun") || line.size() <= words.size()) return {};
  if (!std::ranges::equal(std::span(line).last(arguments.size()), arguments)) return {};
  line.resize(line.size() - arguments.size());
  return line;
}

bool started_by_srun() {
  return variable("OMPI_COMM_WORLD_RANK").empty() && !variable("SLURM_STEP_ID").empty();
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

}  // namespace jouseki::inline base
