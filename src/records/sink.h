// Where written bytes go: a file that appears whole or not at all, or a stream.
//
// A stream is standard output, a pipe or a device. It is written in place, never replaced.
#pragma once

#include <exception>
#include <optional>
#include <string_view>

#include "base/file.h"

namespace jouseki {

// The name that stands for standard output.
inline constexpr std::string_view kStandardOutput = "-";

// The reader of a pipe has had enough. It is not an Error.
struct PipeClosed : std::exception {
  const char* what() const noexcept override { return "the pipe was closed"; }
};

// At most one exists at a time, as it handles the signals that would leave its draft behind.
class Sink {
 public:
  // Throws InputError if a sink of that name could not be written. Changes no file.
  static void check(const std::filesystem::path& name);

  explicit Sink(const std::filesystem::path& name);
  Sink(const Sink&) = delete;
  Sink& operator=(const Sink&) = delete;
  ~Sink();

  // Throws Error or PipeClosed.
  void write(std::string_view bytes);
  // Instead of write(), for a library that must seek: a file to create, whose bytes finish() takes.
  const std::filesystem::path& seekable_path();
  // Gives a file its name. Without this call, it leaves no trace.
  void finish();

 private:
  std::filesystem::path name_;
  bool stream_;
  std::optional<Draft> draft_;
  std::optional<File> file_;  // none for standard output
};

}  // namespace jouseki
