#include "run/checkpoint/folder.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "base/file.h"
#include "base/folder.h"
#include "base/text.h"
#include "base/typed_error.h"
#include "result/format.h"
#include "result/run_files.h"
#include "run/checkpoint/shard.h"
#include "run/old_formats.h"

namespace jouseki::run {
namespace {

namespace fs = std::filesystem;

using result::is_output, result::is_record, result::kJobsName, result::kLockName, result::kPlanName;

constexpr std::string_view kShards = result::kShardsName;
constexpr std::string_view kSegments = result::kSegmentsName;
constexpr const char* kShardExtension = ".shard";
constexpr const char* kSegmentExtension = ".h5";

// The name that a file has, or will have once it is no longer a draft.
std::string final_name(const std::string& name) {
  const std::string target = Draft::target_of(name);
  return target.empty() ? name : target;
}

// Whether a file in shards/ or segments/ is ours.
bool is_task_file(const std::string& name, const char* extension) {
  return final_name(name).ends_with(extension) || Draft::target_of(name) == Probe::kName;
}

template <class Test>
void remove_from(const fs::path& folder, const Test& unwanted) {
  for (const std::string& file : names_in(folder)) {
    if (unwanted(file)) try_remove(folder / file);
  }
}

}  // namespace

std::optional<RunFolder> RunFolder::around(const fs::path& result) {
  if (result.filename() != result::kResultName) return {};
  return RunFolder(result.has_parent_path() ? result.parent_path() : ".");
}

std::string RunFolder::name() const { return printable(path_.string()); }
fs::path RunFolder::result() const { return path_ / result::kResultName; }
fs::path RunFolder::lock() const { return path_ / kLockName; }
fs::path RunFolder::jobs() const { return path_ / kJobsName; }
fs::path RunFolder::verified() const { return path_ / result::kVerifiedName; }

TaskFiles RunFolder::shards(const std::string& stem, std::uint64_t tasks) const {
  return {path_ / kShards, stem, kShardExtension, tasks};
}

TaskFiles RunFolder::files_of(const Plan& plan) const {
  if (!plan.split) return shards(plan.product, plan.tasks);
  // The fingerprint keeps a segment from being mistaken for another run's.
  const std::string mark =
      has_old_segment_names(plan) ? "" : fmt::format("-{:016x}", plan.fingerprint());
  return {path_ / kSegments, plan.product + mark, kSegmentExtension, plan.tasks};
}

bool RunFolder::has_tasks_of(const Plan& plan) const {
  const TaskFiles files = files_of(plan);
  const std::vector<bool> present = files.present();
  for (std::uint64_t task = 0; task < plan.tasks; ++task) {
    if (!present[task]) continue;
    try {
      // A segment's name has the fingerprint, and a shard has it in its head.
      if (plan.split || ShardReader({files.path(task), plan.fingerprint()}).variants() > 0)
        return true;
    } catch (const result::DamagedFile&) {
      continue;
    }
  }
  return false;
}

bool RunFolder::has_result() const { return is_there(result()); }

std::optional<Plan> RunFolder::plan() const {
  const fs::path file = path_ / kPlanName;
  if (!is_there(file)) return {};
  if (const auto fields = Fields::read(file)) return Plan(*fields);
  throw TypedError(
      DamagedPlan(),
      fmt::format("{} is damaged. Delete it and repeat the command that began the run, which keeps "
                  "its finished tasks",
                  printable(file.string())));
}

void RunFolder::check_unclaimed(bool split) const {
  std::error_code unknown;
  if (is_there(path_) && !fs::is_directory(path_, unknown)) {
    throw InputError(name() + " is a file; give a new or empty folder");
  }
  if (result::would_change_a_run((path_ / "").parent_path())) {
    throw InputError(name() + " is part of another run; give a new or empty folder");
  }
  if (::access((nearest_existing(path_) / ".").c_str(), W_OK | X_OK) != 0) {
    throw InputError(file_failure("write to", path_, errno));
  }
  const auto refuse = [&](const fs::path& file) {
    // Another job may have begun the run since we looked for its plan. Then the file is that job's.
    if (is_there(path_ / kPlanName)) return;
    throw InputError(fmt::format("{} holds other files, such as {}; give a new or empty folder",
                                 name(), quote(file.string())));
  };
  const std::string_view tasks = split ? kSegments : kShards;
  for (const std::string& file : names_in(path_)) {
    if (!is_record(final_name(file)) && file != kJobsName && file != kLockName && file != tasks &&
        file != result::kVerifiedName && file != "lost+found" &&
        !is_output(Draft::target_of(file))) {
      refuse(file);
    }
  }
  for (const std::string& file : names_in(path_ / tasks)) {
    if (!is_task_file(file, split ? kSegmentExtension : kShardExtension)) {
      refuse(fs::path(tasks) / file);
    }
  }
}

void RunFolder::begin(const Plan& plan) const {
  std::error_code error;
  fs::create_directories(path_, error);
  if (error) throw InputError(file_failure("make the folder", path_, error.value()));
  try {
    Draft draft(path_ / kPlanName);
    plan.saved().write(draft.path());
    sync_path(draft.path());
    draft.publish_if_first();
  } catch (const Error& failure) {
    if (!is_there(path_ / kPlanName)) throw InputError(failure.what());
  }
}

bool RunFolder::has_task_folder() const {
  return is_there(path_ / kShards) || is_there(path_ / kSegments);
}

bool RunFolder::has_shards() const {
  if (!is_there(path_ / kShards)) return false;
  return std::ranges::any_of(names_in(path_ / kShards), [](const std::string& name) {
    return name.ends_with(kShardExtension);
  });
}

std::uint64_t RunFolder::shard_bytes() const {
  std::uint64_t bytes = 0;
  for (const std::string& file : names_in(path_ / kShards)) {
    std::error_code gone;
    const std::uint64_t size = fs::file_size(path_ / kShards / file, gone);
    if (!gone) bytes += size;
  }
  return bytes;
}

std::uint64_t RunFolder::free_bytes() const {
  std::error_code unknown;  // Then space() gives its largest number, which passes any check.
  return fs::space(nearest_existing(path_), unknown).available;
}

void RunFolder::sweep_assembly_drafts() const {
  remove_from(path_, [](const std::string& file) { return is_output(Draft::target_of(file)); });
  remove_from(path_ / kShards, is_old_assembly);
}

bool RunFolder::needs_tidying() const { return is_there(path_ / kShards) || is_there(lock()); }

void RunFolder::tidy() const {
  remove_from(path_ / kShards,
              [](const std::string& file) { return is_task_file(file, kShardExtension); });
  try_remove(path_ / kShards);
  remove_from(path_ / kSegments, [](const std::string& file) {
    return is_task_file(file, kSegmentExtension) && !file.ends_with(kSegmentExtension);
  });
  remove_from(jobs(), [](const std::string& file) { return !Draft::target_of(file).empty(); });
  remove_from(path_, [](const std::string& file) {
    const std::string target = Draft::target_of(file);
    return is_record(target) || is_output(target);
  });
  try_remove(lock());
}

}  // namespace jouseki::run
