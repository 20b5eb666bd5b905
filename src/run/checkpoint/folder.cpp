#include "run/checkpoint/folder.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>

#include "base/file.h"
#include "base/text.h"
#include "base/units.h"
#include "result/format.h"

namespace jouseki::run {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kPlan = "jouseki-plan.txt";
constexpr std::string_view kJob = "jouseki-job.txt";
constexpr std::string_view kLock = "jouseki-lock";
constexpr std::string_view kShards = "shards";
constexpr std::string_view kShardEnding = ".shard";

// Empty if there is no such folder.
std::vector<std::string> names_in(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    names.push_back(entry->path().filename());
  }
  if (error && error != std::errc::no_such_file_or_directory) {
    throw InputError(file_failure("read", folder, error.value()));
  }
  return names;
}

// The name that a file has, or will have once it is no longer a draft.
std::string final_name(const std::string& name) {
  const std::string target = Draft::target_of(name);
  return target.empty() ? name : target;
}

std::optional<std::uint64_t> task_of(std::string_view name, const std::string& stage) {
  if (!name.starts_with(stage + '-') || !name.ends_with(kShardEnding)) return {};
  name.remove_suffix(kShardEnding.size());
  return parse_number<std::uint64_t>(name.substr(stage.size() + 1));
}

bool is_output(const std::string& name) {
  return name == result::kResultName || name == result::kRatingsName;
}

bool is_there(const fs::path& path) {
  std::error_code unknown;
  return fs::exists(path, unknown);
}

fs::path nearest_existing(const fs::path& path) {
  fs::path existing = fs::absolute(path);
  while (!is_there(existing) && existing.has_relative_path()) existing = existing.parent_path();
  return existing;
}

void try_remove(const fs::path& path) {
  std::error_code ignored;
  fs::remove(path, ignored);
}

void write_draft(const Draft& draft, const Fields& fields, bool durably) {
  File file(draft.path(), O_WRONLY | O_CREAT | O_EXCL);
  file.write(fields.to_string());
  if (durably) file.sync();
  file.close();
}

}  // namespace

std::string RunFolder::name() const { return printable(path_.string()); }
fs::path RunFolder::result() const { return path_ / result::kResultName; }
fs::path RunFolder::lock() const { return path_ / kLock; }

fs::path RunFolder::shard(const std::string& stage, std::uint64_t task) const {
  return path_ / kShards / fmt::format("{}-{:06}{}", stage, task, kShardEnding);
}

bool RunFolder::finished() const { return is_there(result()); }

std::optional<Plan> RunFolder::plan() const {
  const fs::path file = path_ / kPlan;
  if (!is_there(file)) return {};
  if (const auto fields = Fields::read(file)) return Plan::load(*fields);
  throw InputError(fmt::format(
      "{} is damaged. Delete it and repeat the command that began the run, which keeps the shards",
      printable(file.string())));
}

void RunFolder::check_unclaimed() const {
  std::error_code unknown;
  if (is_there(path_) && !fs::is_directory(path_, unknown)) {
    throw InputError(name() + " is a file; give a new or empty folder");
  }
  if (::access((nearest_existing(path_) / ".").c_str(), W_OK | X_OK) != 0) {
    throw InputError(file_failure("write to", path_, errno));
  }
  const auto refuse = [&](const fs::path& file) {
    // Another job may have begun the run since we looked for its plan. Then the file is that job's.
    if (is_there(path_ / kPlan)) return;
    throw InputError(fmt::format("{} holds other files, such as {}; give a new or empty folder",
                                 name(), quote(file.string())));
  };
  for (const std::string& file : names_in(path_)) {
    const std::string known_as = final_name(file);
    if (known_as != kPlan && known_as != kJob && file != kLock && file != kShards &&
        file != "lost+found" && !is_output(Draft::target_of(file))) {
      refuse(file);
    }
  }
  for (const std::string& file : names_in(path_ / kShards)) {
    if (!final_name(file).ends_with(kShardEnding)) refuse(fs::path(kShards) / file);
  }
}

void RunFolder::begin(const Plan& plan) const {
  const Fields fields = plan.save();
  std::error_code error;
  fs::create_directories(path_, error);
  if (error) throw InputError(file_failure("make the folder", path_, error.value()));
  try {
    Draft draft(path_ / kPlan);
    write_draft(draft, fields, true);
    draft.publish_if_first();
  } catch (const Error& failure) {
    if (!is_there(path_ / kPlan)) throw InputError(failure.what());
  }
}

void RunFolder::make_shard_folder() const {
  std::error_code error;
  fs::create_directory(path_ / kShards, error);
  if (error) throw Error(file_failure("make the folder", path_ / kShards, error.value()));
}

std::optional<Fields> RunFolder::latest_job() const {
  try {
    return Fields::read(path_ / kJob);
  } catch (const Error&) {
    return {};
  }
}

void RunFolder::record_job(const Fields& job) const {
  try {
    Draft draft(path_ / kJob);
    write_draft(draft, job, false);
    try_remove(draft.target());  // ext4 waits for the disk when a rename replaces a file.
    draft.publish();
  } catch (const Error&) {
    return;  // If the disk is full, the work itself will say so.
  }
}

std::vector<bool> RunFolder::shards_present(const std::string& stage, std::uint64_t tasks) const {
  std::vector<bool> present(tasks);
  for (const std::string& file : names_in(path_ / kShards)) {
    if (const auto task = task_of(file, stage); task && *task < tasks) present[*task] = true;
  }
  return present;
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

void RunFolder::sweep_shard_drafts(const std::string& stage, std::uint64_t first,
                                   std::uint64_t last) const {
  for (const std::string& file : names_in(path_ / kShards)) {
    const auto task = task_of(Draft::target_of(file), stage);
    if (task && *task >= first && *task < last) try_remove(path_ / kShards / file);
  }
}

void RunFolder::sweep_assembly_drafts() const {
  for (const std::string& file : names_in(path_)) {
    if (is_output(Draft::target_of(file))) try_remove(path_ / file);
  }
}

bool RunFolder::needs_tidying() const { return is_there(path_ / kShards) || is_there(lock()); }

void RunFolder::tidy() const {
  for (const std::string& file : names_in(path_ / kShards)) {
    if (final_name(file).ends_with(kShardEnding)) try_remove(path_ / kShards / file);
  }
  try_remove(path_ / kShards);
  for (const std::string& file : names_in(path_)) {
    const std::string target = Draft::target_of(file);
    if (target == kPlan || target == kJob || is_output(target)) try_remove(path_ / file);
  }
  try_remove(lock());
}

}  // namespace jouseki::run
