// How far a run has got. Looking leaves nothing changed and takes no lock, so it is safe at any
// time.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "jouseki/rule.h"
#include "run/checkpoint/job_log.h"
#include "run/planner.h"

namespace jouseki::run {

struct Status {
  Rule rule;
  std::optional<std::string> selection{};  // how its variants were chosen, unless it has all
  bool counts_only = false;
  Properties by{};  // that it tallies
  bool split = false;
  bool complete = false;
  std::filesystem::path result{};

  std::uint64_t variants = 0;  // in the finished tasks
  std::uint64_t variants_total = 0;
  std::uint64_t tasks_done = 0;
  std::uint64_t tasks_total = 0;
  std::vector<std::string> damaged{};  // the work that the next job will do again
  std::vector<std::string> faults{};   // other damage, each with its remedy
  bool data_unread = false;            // The result is so large that only its headers were checked.

  std::vector<JobRecord> jobs{};
  // The rest is of the latest job.
  bool running = false;
  std::uint64_t ranks = 0;
  std::uint64_t threads = 0;
  std::uint64_t parts = 1;
  std::vector<std::uint64_t> missing_parts{};
  double seconds = 0;
  std::optional<double> variants_per_second{};
  std::optional<double> seconds_left{};
  std::optional<double> stalled_seconds{};  // since its last task, if the next is overdue
};

// Takes a run's folder or its result file. Throws InputError if there is no run, and Error if
// the plan or the result file is too damaged to tell anything.
//
// At the level `none` a result is taken to be sound, which suits a job that has just checked it. At
// the level `data` only as much is read as can be read quickly.
Status status_of(const std::filesystem::path& run, CheckLevel level, const Planner& planner);

}  // namespace jouseki::run
