// Tells the files of a run from a user's own, which may lie in the same folder.
//
// A folder is a run's if it has a plan, a record of jobs, or a result that a run made. An export
// that is called result.h5 does not make it one.
#pragma once

#include <filesystem>
#include <string_view>

namespace jouseki::result {

// Whether a name is that of a run's result, or of the table of scores beside it.
bool is_output(std::string_view name);
// Whether a name is that of a small file which says what a run is, and stays beside its result.
bool is_record(std::string_view name);

// Whether a run keeps a file or folder of its own at this path, or would take one there for its
// own. The file need not exist.
bool is_file_of_a_run(const std::filesystem::path& path);

// Whether this is the folder of a run's segments or shards.
bool holds_tasks_of_a_run(const std::filesystem::path& folder);

// Whether writing to the path would change a run. That is so if the path, or a link on the way from
// it, is a file of a run or lies in one of its subfolders, and also for a run's result or segment
// that was moved elsewhere.
bool would_change_a_run(const std::filesystem::path& path);

}  // namespace jouseki::result
