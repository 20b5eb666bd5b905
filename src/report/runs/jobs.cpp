#include "report/runs/jobs.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/text.h"
#include "base/units.h"
#include "report/table.h"

namespace jouseki::report {
namespace {

using Align = Table::Align;

constexpr std::size_t kMaxJobs = 10;
constexpr std::size_t kMaxRanks = 16;

// A rank that finished nothing counts as the slowest.
double seconds_a_task(const run::RankShare& rank) {
  return rank.tasks == 0 ? HUGE_VAL : rank.busy_seconds / static_cast<double>(rank.tasks);
}

std::string percent(double part, double whole) {
  return whole > 0 ? fmt::format("{:.0f}%", 100 * part / whole) : "";
}

std::vector<std::string> cells_of(const run::JobRecord& job) {
  std::uint64_t threads = 0;
  std::uint64_t tasks = 0;
  double busy = 0;  // in seconds of one thread
  for (const run::RankShare& rank : job.ranks) {
    threads += rank.threads;
    tasks += rank.tasks;
    busy += rank.busy_seconds * static_cast<double>(rank.threads);
  }
  std::vector<std::string> cells = {printable(job.invocation.command),
                                    with_commas(job.ranks.size()), with_commas(threads),
                                    format_duration(job.seconds) + (job.ended ? "" : "+")};
  if (job.serial_seconds) {
    cells.insert(cells.end(), {format_duration(*job.serial_seconds), with_commas(tasks),
                               percent(busy, job.seconds * static_cast<double>(threads))});
  }
  cells.resize(7);
  return cells;
}

std::string job_table(const std::vector<run::JobRecord>& jobs) {
  Table table({{"Job"},
               {"Command", Align::left},
               {"Ranks"},
               {"Threads"},
               {"Time"},
               {"Serial"},
               {"Tasks"},
               {"Busy"}});
  for (std::size_t i = jobs.size() - std::min(jobs.size(), kMaxJobs); i < jobs.size(); ++i) {
    std::vector<std::string> cells = cells_of(jobs[i]);
    cells.insert(cells.begin(), with_commas(i + 1));
    table.add(cells);
  }
  return table.to_string();
}

std::string rank_table(const run::JobRecord& job) {
  std::vector<std::size_t> order(job.ranks.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&](std::size_t i) { return seconds_a_task(job.ranks[i]); });
  order.resize(std::min(order.size(), kMaxRanks));
  Table table({{"Rank"},
               {"Host", Align::left},
               {"Threads"},
               {"Code", Align::left},
               {"Tasks"},
               {"Each"},
               {"Busy"}});
  for (const std::size_t i : order) {
    const run::RankShare& rank = job.ranks[i];
    table.add({std::to_string(i), printable(rank.host), with_commas(rank.threads),
               printable(rank.isa), with_commas(rank.tasks),
               rank.tasks == 0 ? "" : format_duration(seconds_a_task(rank)),
               percent(rank.busy_seconds, job.seconds)});
  }
  return "\nThe last job's ranks, the slowest first:\n" + table.to_string();
}

}  // namespace

Json jobs_as_json(const std::vector<run::JobRecord>& jobs) {
  Json list = Json::array();
  for (const run::JobRecord& job : jobs) {
    Json ranks = Json::array();
    for (const run::RankShare& rank : job.ranks) {
      ranks.push_back({{"host", rank.host},
                       {"threads", rank.threads},
                       {"isa", rank.isa},
                       {"tasks", rank.tasks},
                       {"busy_seconds", rank.busy_seconds}});
    }
    list.push_back({{"command", job.invocation.command},
                    {"command_line", job.invocation.line},
                    {"started_ms", job.started_ms},
                    {"ended", job.ended},
                    {"seconds", job.seconds},
                    {"serial_seconds", job.serial_seconds ? Json(*job.serial_seconds) : Json()},
                    {"ranks", ranks}});
  }
  return list;
}

std::string jobs_as_tables(const std::vector<run::JobRecord>& jobs) {
  if (jobs.empty()) return "";
  const run::JobRecord& last = jobs.back();
  const bool has_shares = last.ranks.size() > 1 && last.serial_seconds;
  return '\n' + job_table(jobs) + (has_shares ? rank_table(last) : "");
}

}  // namespace jouseki::report
