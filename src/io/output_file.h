// Where written bytes go: a file that appears whole or not at all, or a stream.
//
// A stream is a pipe, a device, or a descriptor that the program was started with, such as standard
// output or /dev/fd/3. It is written in place, never replaced. What goes to a name that ends
// in .gz is compressed.
#pragma once

#include <optional>
#include <string_view>

#include "base/file.h"
#include "io/gzip.h"

namespace jouseki::io {

class OutputFile {
 public:
  // "-" is standard output. Throws InputError if it could not be written, but leaves no trace until
  // it is. So make it before the expensive work.
  explicit OutputFile(const std::filesystem::path& name);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile() { close(); }

  const std::filesystem::path& name() const { return name_; }
  bool is_standard_output() const;
  bool is_gzip() const { return gzip_.has_value(); }
  // Whether it would take the place of a file that holds something.
  bool replaces_contents() const;
  bool is_same_as(const OutputFile& other) const;
  // Whether it would take the place of a file that is read. "-" is standard input.
  bool replaces(const std::filesystem::path& input) const;

  // Throws Error or PipeClosed.
  void write(std::string_view bytes);
  // Instead of write(), for a writer that publishes a whole file by itself: the name to give it.
  // For a stream or gzip that is a temporary file, which finish() copies out.
  std::filesystem::path delegate();
  // Once a file is on the disk, gives it its name, and the permissions of any that it replaces.
  void finish();
  // Both steps, for bytes that are all at hand. A closed pipe ends the writing quietly.
  void write_whole(std::string_view bytes);

 private:
  const File& open();
  void close();
  void copy_spool();

  std::filesystem::path name_;
  std::filesystem::path target_;  // where the name leads
  std::optional<int> inherited_;  // the descriptor that it stands for
  bool stream_;
  std::filesystem::perms old_permissions_;

  std::optional<GzipEncoder> gzip_;
  bool delegated_ = false;  // the target itself
  std::optional<Draft> spool_;
  std::optional<Draft> draft_;
  std::optional<File> file_;  // while it is open
  void (*on_closed_pipe_)(int) = nullptr;
};

}  // namespace jouseki::io
