#include "cli/team_command.h"

#include <fmt/format.h>

#include <map>

#include "base/launcher.h"
#include "base/progress.h"
#include "base/text.h"
#include "base/units.h"
#include "cli/hints.h"
#include "cluster/signals.h"
#include "jouseki/version.h"

namespace jouseki::cli {
namespace {

// Such as "node01:2,node02:2".
std::string slots_of(const cluster::Team& team) {
  std::map<std::string, int> ranks;
  for (const cluster::Member& member : team.members()) ++ranks[member.host];
  std::string slots;
  for (const auto& [host, count] : ranks) slots += fmt::format(",{}:{}", host, count);
  return slots.substr(1);
}

run::Part read_part(const std::string& text) {
  const auto slash = text.find('/');
  if (slash == text.npos) throw InputError(quote(text) + " is not I/N, such as 0/4");
  run::Part part;
  read_value(text.substr(0, slash), part.index);
  read_value(text.substr(slash + 1), part.count);
  if (part.count < 1 || part.count > run::kMaxTasks) {
    throw InputError("there can be 1 to " + with_commas(run::kMaxTasks) + " parts");
  }
  if (part.index >= part.count) {
    throw InputError(fmt::format("parts count from 0, so the last of {0} is {1}/{0}", part.count,
                                 part.count - 1));
  }
  return part;
}

}  // namespace

void TeamCommand::declare_threads(Options& options, const std::string& help) {
  const auto read_threads = [this](const std::string& text) {
    constexpr int kMax = cluster::TeamOptions::kMaxThreads;
    read_value(text, team_options_.threads);
    if (team_options_.threads < 1 || team_options_.threads > kMax) {
      throw InputError(fmt::format("a rank can have 1 to {} threads", kMax));
    }
  };
  options.custom("--threads", "N", read_threads, help);
}

void TeamCommand::declare_time_limit(Options& options) {
  options.custom(
      "--time-limit", "TIME",
      [this](const std::string& text) { team_options_.time_limit = parse_duration(text); },
      "Stop with status 75 after this long, such as 90s or 1h30m");
}

void TeamCommand::declare_part(Options& options, run::Part& part) {
  options.custom(
      "--part", "I/N", [&part](const std::string& text) { part = read_part(text); },
      "Do only part I of N, from 0, as one job of an array");
}

void TeamCommand::declare_team(Options& options, const std::string& threads) {
  const auto read_patience = [this](const std::string& text) {
    team_options_.patience = parse_duration(text);
    if (team_options_.patience < 1) throw InputError("a rank needs at least 1s to answer");
  };
  declare_threads(options, threads);
  options.custom("--patience", "TIME", read_patience,
                 "Go on without a rank that is silent for this long (10s)");
  options.flag("--no-mpi", no_mpi_, "Run alone though a launcher started this, as in a task farm");
}

cluster::Team TeamCommand::join_team(std::vector<std::string> subject, run::Part part) {
  if (part.count > 1) {
    subject.insert(subject.end(), {"--part", fmt::format("{}/{}", part.index, part.count)});
    team_options_.may_be_alone = true;
  }
  subject.insert(subject.begin(), name());
  team_options_.purpose = fmt::format("'{}' in version {}", shell_line(subject), version());
  team_options_.use_mpi = collective();
  team_options_.describe = with_hint;
  return {cluster::stop_on_signals(), team_options_};
}

std::string TeamCommand::launcher(const cluster::Team& team) const {
  if (team.ranks() == 1) return "jouseki";
  const std::vector<std::string> own = launcher_words(words_);
  if (!own.empty()) return shell_line(own);
  const std::string program = shell_line(std::span(words_).first(1));
  if (started_by_srun()) {
    return fmt::format("srun --mpi=pmix -n {} {}", team.ranks(), program);
  }
  return fmt::format("mpirun --bind-to none --host {} -n {} {}", shell_word(slots_of(team)),
                     team.ranks(), program);
}

void TeamCommand::mention_idle_cores(const cluster::Team& team) {
  if (team.idle_cores() == 0) return;
  say(fmt::format("mpirun's binding leaves {} of this node idle; pass it --bind-to none.",
                  counted(team.idle_cores(), "core")));
}

}  // namespace jouseki::cli
