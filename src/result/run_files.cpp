#include "result/run_files.h"

#include <string>
#include <string_view>

#include "base/file.h"
#include "base/folder.h"
#include "result/format.h"
#include "result/old_formats.h"

namespace jouseki::result {
namespace {

namespace fs = std::filesystem;

bool is_name_in_a_run(std::string_view name) {
  return is_output(name) || is_record(name) || name == kSegmentsName || name == kShardsName ||
         name == kJobsName || name == kVerifiedName || name == kLockName;
}

// An export has neither attribute.
bool was_made_by_a_run(const fs::path& path) {
  if (std::error_code unknown; !is_regular_file(path, unknown)) return false;
  try {
    const hdf5::File file = hdf5::File::open(path);
    return file.integer("tasks") || file.integer("segment_of");
  } catch (const Error&) {
    return false;
  }
}

bool holds_a_run(const fs::path& folder) {
  return is_there(folder / kPlanName) || is_there(folder / kJobsName) ||
         was_made_by_a_run(folder / kResultName);
}

bool is_in_a_run(const fs::path& path) {
  return is_file_of_a_run(path) || is_file_of_a_run(path.parent_path());
}

}  // namespace

bool is_output(std::string_view name) { return name == kResultName || name == kRatingsName; }

bool is_record(std::string_view name) {
  return name == kPlanName || name == kSelectionName || name == kEngineRecordName ||
         name == kOldJobName;
}

bool is_file_of_a_run(const fs::path& path) {
  const std::string finished = Draft::target_of(path.filename().string());
  const std::string name = finished.empty() ? path.filename().string() : finished;
  const fs::path folder = path.parent_path();
  if (folder.filename() == kSegmentsName && name.starts_with("positions-") &&
      name.ends_with(".h5")) {
    return holds_a_run(folder.parent_path());
  }
  return name == kPlanName || (is_name_in_a_run(name) && holds_a_run(folder));
}

bool holds_tasks_of_a_run(const fs::path& folder) {
  std::error_code unknown;
  const fs::path real = canonical(folder, unknown);
  return (real.filename() == kSegmentsName || real.filename() == kShardsName) &&
         holds_a_run(real.parent_path());
}

bool would_change_a_run(const fs::path& path) {
  constexpr int kMaxLinks = 40;  // as in Linux
  std::error_code unknown;
  fs::path step = absolute(path);
  for (int links = 0; links <= kMaxLinks; ++links) {
    // A run's subfolder may itself be a link, so the path counts both as written and resolved.
    const fs::path folder = weakly_canonical(step.parent_path(), unknown);
    if (is_in_a_run(step) || is_in_a_run(folder / step.filename())) return true;
    if (!is_symlink(step, unknown)) break;
    step = step.parent_path() / read_symlink(step, unknown);
  }
  return was_made_by_a_run(path);
}

}  // namespace jouseki::result
