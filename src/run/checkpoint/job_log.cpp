#include "run/checkpoint/job_log.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <sstream>

#include "base/file.h"
#include "base/folder.h"
#include "base/progress.h"
#include "base/stopwatch.h"
#include "base/text.h"
#include "result/old_formats.h"
#include "run/old_formats.h"

namespace jouseki::run {
namespace {

constexpr const char* kRecordExtension = ".txt";

std::uint64_t to_ms(double seconds) { return std::llround(seconds * 1000); }
double to_seconds(std::uint64_t ms) { return static_cast<double>(ms) / 1000; }

Fields save(const JobRecord& job) {
  Fields fields;
  fields.set("command", job.invocation.command);
  fields.set("command-line", job.invocation.line);
  fields.set("launcher", job.invocation.launcher);
  fields.set("parts", job.parts);
  fields.set("started-ms", job.started_ms);
  fields.set("ended", job.ended ? 1 : 0);
  fields.set("ms", to_ms(job.seconds));
  fields.set("serial-ms", to_ms(job.serial_seconds.value_or(0)));
  fields.set("ranks", job.ranks.size());
  for (std::size_t i = 0; i < job.ranks.size(); ++i) {
    const RankShare& rank = job.ranks[i];
    fields.set(fmt::format("rank-{}", i),
               fmt::format("{} {} {} {} {}", rank.threads, rank.isa, rank.tasks,
                           to_ms(rank.busy_seconds), rank.host));
  }
  return fields;
}

RankShare load_rank(const std::string& text) {
  std::istringstream words(text);
  RankShare rank;
  std::uint64_t busy_ms = 0;
  words >> rank.threads >> rank.isa >> rank.tasks >> busy_ms >> std::ws;
  std::getline(words, rank.host);
  rank.busy_seconds = to_seconds(busy_ms);
  return rank;
}

JobRecord load(const Fields& fields) {
  JobRecord job{{fields.text("command"), printable(fields.text("command-line")),
                 printable(fields.text("launcher"))},
                fields.number("parts"),
                fields.number("started-ms"),
                fields.number("ended") != 0,
                to_seconds(fields.number("ms")),
                to_seconds(fields.number("serial-ms"))};
  for (std::uint64_t i = 0; i < fields.number("ranks"); ++i) {
    job.ranks.push_back(load_rank(fields.text(fmt::format("rank-{}", i))));
  }
  return job;
}

}  // namespace

std::string new_job_name() { return fmt::format("{}-{:08x}", now_ms(), std::random_device()()); }

void record_job(const RunFolder& folder, const std::string& name, const JobRecord& job) {
  try {
    Draft draft(folder.jobs() / (name + kRecordExtension));
    save(job).write(draft.path());
    // ext4 waits for the disk when a rename replaces a file, which a short job would feel.
    if (job.ended) try_remove(draft.target());
    draft.publish();
  } catch (const Error&) {
    return;  // If the disk is full, the work itself will say so.
  }
}

std::vector<JobRecord> jobs_of(const RunFolder& folder) {
  std::vector<JobRecord> jobs;
  const auto add = [&](const std::filesystem::path& file, JobRecord (*read)(const Fields&)) {
    try {
      if (const auto fields = Fields::read(file)) return jobs.push_back(read(*fields));
    } catch (const Error&) {
      if (!is_there(file)) return;
    }
    say(printable(file.string()) + " is damaged or unreadable, so its job is left out.");
  };
  add(folder.path() / result::kOldJobName, load_old_job);
  if (std::error_code unknown; is_directory(folder.jobs(), unknown)) {
    for (const std::string& name : names_in(folder.jobs())) {
      if (name.ends_with(kRecordExtension)) add(folder.jobs() / name, load);
    }
  }
  std::ranges::sort(jobs, {}, &JobRecord::started_ms);
  return jobs;
}

}  // namespace jouseki::run
