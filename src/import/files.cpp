// Finds the files that a user means, and reads each.
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>

#include "base/file.h"
#include "base/text.h"
#include "import/receiver.h"

namespace jouseki::importing {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kHdf5Mark = "\x89HDF\r\n\x1A\n";

Reading failed(const fs::path& path, std::string damage) {
  Reading reading;
  reading.path = path;
  reading.name = printable(path.string());
  reading.damage = std::move(damage);
  return reading;
}

// HDF5 is not read in order, so one that comes through a pipe or gzip is copied to a file first.
Reading read_hdf5(io::InputFile& input, const fs::path& path, const ReadOptions& options) {
  Reading reading;
  reading.name = input.name();
  Intake intake(options, reading);
  std::optional<Draft> copy;
  if (path == "-" || !fs::is_regular_file(path) || input.was_packed()) {
    copy.emplace(fs::temp_directory_path() / "jouseki-input.h5");
    File file(copy->path(), O_WRONLY | O_CREAT | O_EXCL);
    for (auto bytes = input.peek(); !bytes.empty(); bytes = input.peek()) {
      file.write(bytes);
      input.skip(bytes.size());
    }
    file.close();
  }
  try {
    read_result(copy ? copy->path() : path, intake);
  } catch (const Error& error) {
    reading.damage = copy ? input.name() + ": " + error.what() : error.what();
  }
  return reading;
}

Reading read_file(const fs::path& path, const ReadOptions& options) {
  try {
    io::InputFile input = io::InputFile::open(path);
    const bool hdf5 = input.peek(kHdf5Mark.size()).starts_with(kHdf5Mark);
    Reading reading = hdf5 ? read_hdf5(input, path, options) : read_records(input, options);
    reading.path = path;
    return reading;
  } catch (const InputError& error) {
    return failed(path, error.what());
  }
}

// Depth first and by name. A link to a folder could lead in a circle, and is not followed.
void read_folder(const fs::path& folder, const ReadOptions& options,
                 std::vector<Reading>& readings) {
  for (std::vector<fs::path> left = {folder}; !left.empty();) {
    const fs::path path = std::move(left.back());
    left.pop_back();
    std::error_code error;
    if (fs::is_regular_file(path, error)) {
      readings.push_back(read_file(path, options));
    } else if (path == folder || fs::is_directory(fs::symlink_status(path, error))) {
      const auto before = std::ssize(left);
      for (const auto& entry : fs::directory_iterator(path, error)) {
        if (!entry.path().filename().string().starts_with('.')) left.push_back(entry.path());
      }
      std::sort(left.begin() + before, left.end(), std::greater());
      if (error) readings.push_back(failed(path, file_failure("read", path, error.value())));
    } else {
      readings.push_back(failed(path, printable(path.string()) + " is not an ordinary file"));
    }
  }
}

}  // namespace

std::vector<Reading> read_files(const std::vector<std::string>& paths, const ReadOptions& options) {
  for (const std::string& path : paths) {
    if (path != "-" && ::access(path.c_str(), R_OK) != 0) {
      throw InputError(file_failure("read", path, errno));
    }
  }
  std::vector<Reading> readings;
  for (const std::string& path : paths) {
    const std::size_t before = readings.size();
    if (path != "-" && fs::is_directory(path)) {
      read_folder(path, options, readings);
    } else {
      readings.push_back(read_file(path, options));
    }
    if (readings.size() == before)
      readings.push_back(failed(path, printable(path) + " has no files"));
  }
  return readings;
}

}  // namespace jouseki::importing
