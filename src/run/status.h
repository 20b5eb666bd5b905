// How far a run has got. Looking changes nothing and takes no lock, so it is safe at any time.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "jouseki/rule.h"
#include "run/checkpoint/fields.h"

namespace jouseki::run {

// The latest job on a run.
struct JobRecord {
  std::uint64_t ranks = 0;
  std::uint64_t threads = 0;
  std::uint64_t parts = 1;
  std::uint64_t started_ms = 0;  // since 1970
  std::uint64_t ended_ms = 0;    // 0 while it runs, or if it was killed

  static std::uint64_t now_ms();
  Fields to_fields() const;
  static JobRecord from(const std::optional<Fields>& fields);
};

struct Status {
  Rule rule;
  bool counts_only = false;
  bool complete = false;
  std::filesystem::path result{};

  std::uint64_t variants = 0;  // in the finished tasks
  std::uint64_t tasks_done = 0;
  std::uint64_t tasks_total = 0;
  std::vector<std::string> damaged{};
  std::vector<std::uint64_t> missing_parts{};  // of job.parts

  bool running = false;
  JobRecord job{};
  double seconds = 0;  // that the latest job has run
  std::optional<double> variants_per_second{};
  std::optional<double> seconds_left{};
};

// Takes a run's folder or its result file. It checks the ends of every shard, and reads them whole
// until it has read `max_bytes`. Throws InputError if there is no run.
Status status_of(const std::filesystem::path& run, std::uint64_t max_bytes);

}  // namespace jouseki::run
