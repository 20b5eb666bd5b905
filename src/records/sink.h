// Where written bytes go: a file that appears whole or not at all, or a stream.
//
// A stream is standard output, a pipe or a device. It is written in place, never replaced.
#pragma once

#include <exception>
#include <optional>
#include <string_view>

#include "base/file.h"
#include "records/draft_guard.h"

namespace jouseki {

// The name that stands for standard output.
inline constexpr std::string_view kStandardOutput = "-";

// The reader of a pipe has had enough. It is not an Error.
struct PipeClosed : std::exception {
  const char* what() const noexcept override { return "the pipe was closed"; }
};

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
  // Instead of write(), for a writer that publishes a whole file by itself: the name to give it.
  // For a stream that is a temporary file, which finish() copies out.
  std::filesystem::path delegate();
  // Gives a file its name. Without this call, it leaves no trace.
  void finish();

 private:
  std::filesystem::path name_;
  bool stream_;
  std::optional<Draft> draft_;
  std::optional<DraftGuard> guard_;
  std::optional<File> file_;  // none for standard output
  void (*on_closed_pipe_)(int);
};

}  // namespace jouseki
