#include "io/output_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <vector>

#include "base/text.h"
#include "base/units.h"

namespace jouseki::io {
namespace {

namespace fs = std::filesystem;

// The descriptor that a name such as /dev/fd/3 stands for.
std::optional<int> descriptor_of(const fs::path& name) {
  std::error_code unknown;
  const fs::path folder = fs::canonical(name.parent_path(), unknown);
  if (unknown || folder != fs::canonical("/proc/self/fd", unknown)) return {};
  return parse_number<int>(name.filename().string()).value_or(-1);
}

}  // namespace

OutputFile::OutputFile(const fs::path& name)
    : name_(name == "-" ? "standard output" : name),
      target_(name),
      inherited_(name == "-" ? STDOUT_FILENO : descriptor_of(name)) {
  const auto refuse = [&](int cause) { throw InputError(file_failure("write", name_, cause)); };
  std::error_code unknown;
  const fs::file_status status = fs::status(name, unknown);
  if (!inherited_ && !fs::status_known(status)) refuse(unknown.value());  // as for a loop of links
  // fs::canonical() would stop at a link to a new file, and pass through /dev/fd/3 to the file
  // that the shell has opened there, which must be written on and not replaced.
  while (!inherited_ && fs::is_symlink(target_, unknown)) {
    target_ = target_.parent_path() / fs::read_symlink(target_);
    inherited_ = descriptor_of(target_);
  }
  stream_ = inherited_ || fs::is_other(status);
  old_permissions_ = status.permissions();
  if (fold(name.extension().string()) == ".gz") gzip_.emplace();

  if (inherited_) {
    const int flags = ::fcntl(*inherited_, F_GETFL);
    if (flags < 0 || (flags & O_ACCMODE) == O_RDONLY) refuse(EBADF);
    return;
  }
  if (!target_.has_filename() || fs::is_directory(status)) refuse(EISDIR);
  if (::access(name.c_str(), W_OK) != 0 && errno != ENOENT) refuse(errno);
  try {
    if (!stream_) open();  // as a trial
    close();
  } catch (const Error& error) {
    throw InputError(error.what());
  }
}

bool OutputFile::is_standard_output() const { return inherited_ == STDOUT_FILENO; }

bool OutputFile::replaces_contents() const {
  std::error_code missing;
  return !stream_ && fs::file_size(target_, missing) > 0 && !missing;
}

bool OutputFile::is_same_as(const OutputFile& other) const {
  if (inherited_ || other.inherited_) return inherited_ == other.inherited_;
  return weakly_canonical(absolute(target_)) == weakly_canonical(absolute(other.target_));
}

bool OutputFile::replaces(const fs::path& input) const {
  std::error_code either_is_missing;
  return !is_standard_output() &&
         fs::equivalent(target_, input == "-" ? "/dev/stdin" : input, either_is_missing);
}

const File& OutputFile::open() {
  if (file_) return *file_;
  if (inherited_) {
    std::fflush(stdout);
    file_.emplace(::fcntl(*inherited_, F_DUPFD_CLOEXEC, 0), name_);
  } else if (stream_) {
    file_.emplace(name_, O_WRONLY);
  } else {
    file_.emplace(draft_.emplace(target_).path(), O_WRONLY | O_CREAT | O_EXCL);
  }
  on_closed_pipe_ = std::signal(SIGPIPE, SIG_IGN);
  return *file_;
}

void OutputFile::close() {
  if (file_) std::signal(SIGPIPE, on_closed_pipe_);
  file_.reset();
  draft_.reset();
  spool_.reset();
}

void OutputFile::write(std::string_view bytes) {
  open().write(gzip_ ? gzip_->encode(bytes) : bytes);
}

fs::path OutputFile::delegate() {
  delegated_ = !stream_ && !gzip_;
  if (delegated_) return target_;
  return spool_.emplace(stream_ ? fs::temp_directory_path() / "jouseki" : target_).path();
}

void OutputFile::copy_spool() {
  const File spool(spool_->path(), O_RDONLY);
  std::vector<std::uint8_t> buffer(1 << 20);
  for (std::uint64_t at = 0; at < spool.size(); at += buffer.size()) {
    write({reinterpret_cast<const char*>(buffer.data()), spool.read_at(at, buffer)});
  }
}

void OutputFile::finish() {
  if (!delegated_) open();  // Nothing may have been written.
  if (spool_) copy_spool();
  if (gzip_) open().write(gzip_->encode({}, true));
  if (!stream_ && old_permissions_ != fs::perms::unknown) {
    std::error_code unsupported;
    fs::permissions(draft_ ? draft_->path() : target_, old_permissions_ & fs::perms::all,
                    unsupported);
  }
  if (draft_) open().sync();
  if (file_) file_->close();
  if (draft_) draft_->publish();
  close();
}

void OutputFile::write_whole(std::string_view bytes) {
  try {
    write(bytes);
    finish();
  } catch (const PipeClosed&) {
    close();
  }
}

}  // namespace jouseki::io
