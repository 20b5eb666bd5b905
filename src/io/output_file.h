// Where written bytes go: a file that appears whole or not at all, or a stream.
//
// A stream is a pipe, a device, or a descriptor that the program was started with, such as standard
// output or /dev/fd/3. It is written in place, never replaced.
#pragma once

#include <exception>
#include <optional>
#include <string_view>

#include "base/file.h"
#include "io/draft_guard.h"

namespace jouseki::io {

// The name that stands for standard output.
inline constexpr std::string_view kStandardOutput = "-";

// The reader of a pipe has had enough. It is not an Error.
struct PipeClosed : std::exception {
  const char* what() const noexcept override { return "the pipe was closed"; }
};

class OutputFile {
 public:
  // Whether the name is "-", /dev/stdout or the like.
  static bool is_standard_output(const std::filesystem::path& name);
  // Throws InputError if a sink of that name could not be written. Changes no file.
  static void check(const std::filesystem::path& name);
  // Throws InputError if it would replace that file.
  static void check_is_not(const std::filesystem::path& name, const std::filesystem::path& input);
  // For bytes that are all at hand. A closed pipe ends the writing quietly.
  static void write_whole(const std::filesystem::path& name, std::string_view bytes);

  explicit OutputFile(const std::filesystem::path& name);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  // Throws Error or PipeClosed.
  void write(std::string_view bytes);
  // Instead of write(), for a writer that publishes a whole file by itself: the name to give it.
  // For a stream that is a temporary file, which finish() copies out.
  std::filesystem::path delegate();
  // Gives a file its name, and the permissions of any that it replaces. Without this call, it
  // leaves no trace.
  void finish();

 private:
  std::filesystem::path name_;
  std::optional<std::filesystem::path> target_;  // none for a stream
  std::filesystem::perms old_permissions_ = std::filesystem::perms::unknown;
  std::optional<Draft> draft_;
  std::optional<DraftGuard> guard_;
  std::optional<File> file_;  // none if the descriptor was open already
  int descriptor_;
  void (*on_closed_pipe_)(int);
};

}  // namespace jouseki::io
