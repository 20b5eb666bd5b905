#include "base/file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <system_error>
#include <utility>

#include "base/draft_guard.h"
#include "base/text.h"

namespace jouseki::inline base {
namespace {

constexpr std::string_view kDraftMark = ".draft-";

[[noreturn]] void fail(std::string_view verb, const std::filesystem::path& path) {
  if (errno == EPIPE) throw PipeClosed(file_failure(verb, path, errno));
  throw Error(file_failure(verb, path, errno));
}

}  // namespace

std::string file_failure(std::string_view verb, const std::filesystem::path& path,
                         int error_number) {
  // A draft's temporary name means nothing to the user, so the message names its target.
  const std::string target = Draft::target_of(path.filename().string());
  const auto known_as = target.empty() ? path : path.parent_path() / target;
  return fmt::format("cannot {} {}: {}", verb, printable(known_as.string()),
                     std::generic_category().message(error_number));
}

File::File(std::filesystem::path path, int flags)
    : path_(std::move(path)), descriptor_(::open(path_.c_str(), flags | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) fail((flags & O_ACCMODE) == O_RDONLY ? "read" : "write", path_);
}

File::File(File&& other) noexcept
    : path_(std::move(other.path_)), descriptor_(std::exchange(other.descriptor_, -1)) {}

File::~File() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

std::uint64_t File::size() const {
  struct stat status {};
  if (::fstat(descriptor_, &status) != 0) fail("read", path_);
  return status.st_size;
}

std::size_t File::read_at(std::uint64_t offset, std::span<std::uint8_t> buffer) const {
  std::size_t done = 0;
  while (done < buffer.size()) {
    const ssize_t got = ::pread(descriptor_, buffer.data() + done, buffer.size() - done,
                                static_cast<off_t>(offset + done));
    if (got == 0) break;
    if (got < 0 && errno != EINTR) fail("read", path_);
    if (got > 0) done += got;
  }
  return done;
}

void File::write(std::span<const std::uint8_t> bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail("write", path_);
    if (written > 0) bytes = bytes.subspan(written);
  }
}

void File::write(std::string_view text) const {
  write({reinterpret_cast<const std::uint8_t*>(text.data()), text.size()});
}

void File::start_sync() const {
  // Only a hint: sync() reports any failure.
  ::sync_file_range(descriptor_, 0, 0, SYNC_FILE_RANGE_WRITE);
}

void File::sync() const {
  // EINVAL means that the file system has nothing to sync, as some say of folders.
  if (::fsync(descriptor_) != 0 && errno != EINVAL) fail("write", path_);
}

void File::close() {
  if (::close(std::exchange(descriptor_, -1)) != 0 && errno != EINTR) fail("write", path_);
}

void sync_path(const std::filesystem::path& path) {
  File(path.empty() ? "." : path, O_RDONLY).sync();
}

void rename_file(const std::filesystem::path& from, const std::filesystem::path& to) {
  if (::rename(from.c_str(), to.c_str()) != 0) fail("write", to);
}

Draft::Draft(std::filesystem::path target) : target_(std::move(target)), path_(target_) {
  std::random_device random;
  path_ += fmt::format("{}{:08x}{:08x}", kDraftMark, random(), random());
  note_draft(path_.c_str());
}

Draft::~Draft() {
  ::unlink(path_.c_str());
  release_draft(path_.c_str());
}

void Draft::publish() { rename_file(path_, target_); }

void Draft::publish_durably() {
  sync_path(path_);
  publish();
  sync_path(target_.parent_path());
}

bool Draft::publish_if_first() {
  if (::link(path_.c_str(), target_.c_str()) == 0) return true;
  if (errno == EEXIST || std::filesystem::exists(target_)) return false;
  publish();  // This file system has no hard links.
  return true;
}

std::string Draft::target_of(std::string_view file_name) {
  const auto mark = file_name.rfind(kDraftMark);
  if (mark == file_name.npos) return {};
  const std::string_view tag = file_name.substr(mark + kDraftMark.size());
  const bool ours = tag.size() == 16 && tag.find_first_not_of("0123456789abcdef") == tag.npos;
  return std::string(ours ? file_name.substr(0, mark) : "");
}

}  // namespace jouseki::inline base
