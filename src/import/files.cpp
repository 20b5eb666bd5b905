// Finds the files that a user means, and reads each.
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>

#include "base/file.h"
#include "base/folder.h"
#include "base/text.h"
#include "base/typed_error.h"
#include "import/formats/readers.h"
#include "import/reading.h"
#include "result/reader.h"
#include "result/run_files.h"

namespace jouseki::importing {
namespace {

namespace fs = std::filesystem;

constexpr const char* kHdf5Name = "HDF5";

Reading failed(const fs::path& path, std::string damage) {
  Reading reading;
  reading.path = path;
  reading.name = printable(path.string());
  reading.errors.damage = {std::move(damage)};
  return reading;
}

// HDF5 is not read in order, so one that comes through a pipe or gzip is copied to a file first.
void read_hdf5(const ReadContext& context, const fs::path& path) {
  io::InputFile& input = context.input;
  context.receiver.set_format(kHdf5Name);
  std::optional<Draft> copy;
  if (path == "-" || !fs::is_regular_file(path) || input.is_gzip()) {
    copy.emplace(fs::temp_directory_path() / "jouseki-input.h5");
    File file(copy->path(), O_WRONLY | O_CREAT | O_EXCL);
    for (auto bytes = input.peek(); !bytes.empty(); bytes = input.peek()) {
      file.write(bytes);
      input.skip(bytes.size());
    }
    file.close();
  }
  try {
    read_result(context, copy ? copy->path() : path);
  } catch (const Error& error) {
    if (cause_of<result::ForeignFile>(error)) context.receiver.set_format("");
    context.errors.damage = {copy ? input.name() + ": " + error.what() : error.what()};
  }
}

Reading try_file(const fs::path& path, const ReadOptions& options, const VisitPosition& visit) {
  try {
    io::InputFile input(path, options.encoding);
    return read_open_file(input, path, options, visit);
  } catch (const Ambiguous&) {
    throw;
  } catch (const InputError& error) {
    return failed(path, error.what());
  }
}

bool is_named_as_hdf5(const fs::path& path) {
  return (path.extension() == ".gz" ? path.stem() : path).extension() == ".h5";
}

// A player's file counts as far as it can be read. One of ours counts whole, or is refused.
Reading read_file(const fs::path& path, const ReadOptions& options, const VisitPosition& visit) {
  Reading reading = try_file(path, options, visit);
  const auto& damage = reading.errors.damage;
  if (damage && (reading.format == kHdf5Name || result::is_file_of_a_run(path))) {
    throw TypedError(damage->remedy, damage->text);
  }
  if (reading.format.empty() && is_named_as_hdf5(path) && !result::hdf5::File::is_hdf5(path)) {
    throw InputError(damage ? damage->text : reading.name + " is damaged: it is not an HDF5 file");
  }
  return reading;
}

// A run's folder stands for its result, so the run's other files are not read. Throws InputError if
// the run has no result.
bool belongs_to_result(const fs::path& path) {
  const fs::path name = path.filename();
  if (name == result::kResultName || name == result::kSegmentsName ||
      !result::is_file_of_a_run(path)) {
    return false;
  }
  if (name == result::kPlanName || name == result::kJobsName) {
    result::find_result(path.parent_path());
  }
  return true;
}

// Every entry under a folder, sorted, apart from hidden ones and the folders that were entered. A
// link to a folder could lead in a circle, and is not followed.
std::vector<fs::path> paths_in(const fs::path& folder) {
  std::vector<fs::path> paths;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; entry != end;
       entry.increment(error)) {
    const fs::path& path = entry->path();
    const bool hidden = path.filename().string().starts_with('.') || belongs_to_result(path);
    const bool enter =
        !entry->is_symlink() && entry->is_directory() && ::access(path.c_str(), R_OK | X_OK) == 0;
    if (hidden || !enter) entry.disable_recursion_pending();
    if (!hidden && !enter) paths.push_back(path);
  }
  if (error) throw InputError(file_failure("read", folder, error.value()));
  std::ranges::sort(paths);
  return paths;
}

}  // namespace

Reading read_open_file(io::InputFile& input, const fs::path& path, const ReadOptions& options,
                       const VisitPosition& visit) {
  Reading reading = read_games(input, options, visit,
                               [&](const ReadContext& context) { read_hdf5(context, path); });
  reading.path = path;
  return reading;
}

std::vector<Reading> read_files(const std::vector<std::string>& paths, const ReadOptions& options,
                                const VisitPosition& visit) {
  for (const std::string& path : paths) {
    if (path != "-" && ::access(path.c_str(), R_OK) != 0) {
      throw InputError(file_failure("read", path, errno));
    }
  }
  std::vector<Reading> readings;
  for (const std::string& path : paths) {
    if (path == "-" || !fs::is_directory(path)) {
      readings.push_back(read_file(path, options, visit));
      continue;
    }
    if (result::holds_tasks_of_a_run(path)) {
      throw InputError(printable(path) + " is only a part of a run; give the run's folder");
    }
    const std::vector<fs::path> found = paths_in(path);
    if (found.empty()) readings.push_back(failed(path, printable(path) + " has no files"));
    for (const fs::path& file : found) {
      std::error_code unknown;
      if (fs::is_regular_file(file, unknown)) {
        readings.push_back(read_file(file, options, visit));
      } else {
        readings.push_back(failed(
            file,
            printable(file.string()) + " is not an ordinary file or a folder that can be read"));
      }
    }
  }
  return readings;
}

void report_readings(const std::vector<Reading>& readings, int least_stones, const Warn& warn) {
  const auto understood = [&](const Reading& reading) {
    return reading.lines + reading.others_games > 0 || reading.most_stones >= least_stones;
  };
  const bool useless = !readings.empty() && std::ranges::none_of(readings, understood);
  for (const Reading& reading : readings) {
    const std::vector<Warning> warnings = reading.warnings();
    for (const Warning& warning : warnings) {
      const bool fatal = useless && readings.size() == 1 && &warning == &warnings.back();
      if (fatal) throw TypedError(warning.remedy, warning.text);
      warn(warning);
    }
  }
  if (useless) throw InputError("no game could be read from any of the files");
}

}  // namespace jouseki::importing
