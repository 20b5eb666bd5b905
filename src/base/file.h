// Files whose every failure is an Error that names the file and the cause.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "jouseki/error.h"

namespace jouseki::inline base {

// Such as "cannot write runs/a/result.h5: No space left on device".
std::string file_failure(std::string_view verb, const std::filesystem::path& path,
                         int error_number);

// Writing has failed because the reader of a pipe has had enough.
struct PipeClosed : Error {
  using Error::Error;
};

// An open file descriptor.
class File {
 public:
  // Takes the flags of open(2).
  File(std::filesystem::path path, int flags);
  // Takes over an open descriptor. The path is for messages.
  File(int descriptor, std::filesystem::path path)
      : path_(std::move(path)), descriptor_(descriptor) {}
  File(File&& other) noexcept;
  File& operator=(File&&) = delete;
  ~File();

  int descriptor() const { return descriptor_; }
  const std::filesystem::path& path() const { return path_; }
  std::uint64_t size() const;

  // Fills the buffer, or as much of it as the file has from that offset. Returns how much.
  std::size_t read_at(std::uint64_t offset, std::span<std::uint8_t> buffer) const;
  void write(std::span<const std::uint8_t> bytes) const;
  void write(std::string_view text) const;
  // Asks for what was written to start on its way to the disk, and returns at once.
  void start_sync() const;
  // Returns when what was written is on the disk.
  void sync() const;
  // Reports the write errors that a network file system holds back until now.
  void close();

 private:
  std::filesystem::path path_;
  int descriptor_;
};

// Makes a file's contents, or the names in a folder, survive a power cut.
void sync_path(const std::filesystem::path& path);

// In place of any file that has the new name.
void rename_file(const std::filesystem::path& from, const std::filesystem::path& to);

// A file that appears whole or not at all. It is written under a temporary name beside its
// target, and removed unless it is published.
class Draft {
 public:
  explicit Draft(std::filesystem::path target);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  // Where to write. No other process, on any host, has the same name.
  const std::filesystem::path& path() const { return path_; }
  const std::filesystem::path& target() const { return target_; }

  // Gives the file its name, in place of any file that had it.
  void publish();
  // The same, with the contents and then the name synced to the disk.
  void publish_durably();
  // Gives the file its name unless another file has it. Returns whether it did.
  bool publish_if_first();

  // Whether a file name is that of a draft, and if so of which. Empty if it is not.
  static std::string target_of(std::string_view file_name);

 private:
  std::filesystem::path target_;
  std::filesystem::path path_;
};

}  // namespace jouseki::inline base
