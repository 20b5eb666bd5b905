#include "run/checkpoint/task_files.h"

#include <fmt/format.h>

#include "base/file.h"
#include "base/folder.h"
#include "base/units.h"

namespace jouseki::run {

std::filesystem::path TaskFiles::path(std::uint64_t task) const {
  return folder / fmt::format("{}-{:06}{}", stem, task, extension);
}

std::vector<bool> TaskFiles::present() const {
  std::vector<bool> found(tasks);
  for (const std::string& file : names_in(folder)) {
    if (const auto task = task_of(file); task && *task < tasks) found[*task] = true;
  }
  return found;
}

void TaskFiles::sweep_drafts(std::uint64_t first, std::uint64_t last) const {
  for (const std::string& file : names_in(folder)) {
    const auto task = task_of(Draft::target_of(file));
    if (task && *task >= first && *task < last) try_remove(folder / file);
  }
}

std::optional<std::uint64_t> TaskFiles::task_of(std::string_view name) const {
  if (!name.starts_with(stem + '-') || !name.ends_with(extension)) return {};
  name.remove_suffix(extension.size());
  return parse_number<std::uint64_t>(name.substr(stem.size() + 1));
}

}  // namespace jouseki::run
