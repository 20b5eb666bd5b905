#include "io/output_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <vector>

#include "base/text.h"

namespace jouseki::io {
namespace {

namespace fs = std::filesystem;

// The descriptor that a name such as /dev/fd/3 stands for.
std::optional<int> descriptor_of(const fs::path& name) {
  std::error_code unknown;
  const fs::path folder = fs::canonical(name.parent_path(), unknown);
  if (unknown || folder != fs::canonical("/proc/self/fd", unknown)) return {};
  const std::string digits = name.filename();
  int descriptor = -1;
  std::from_chars(digits.data(), digits.data() + digits.size(), descriptor);
  return descriptor;
}

// Where a name leads. A symbolic link is written through, even to a new file, and stays a link.
struct Destination {
  explicit Destination(const fs::path& name) : path(name) {
    constexpr int kMaxLinks = 40;  // as in Linux, which reports a loop
    std::error_code unknown;
    descriptor = name == kStandardOutput ? STDOUT_FILENO : descriptor_of(name);
    for (int link = 0; link < kMaxLinks && !descriptor && fs::is_symlink(path, unknown); ++link) {
      path = path.parent_path() / fs::read_symlink(path);
      descriptor = descriptor_of(path);
    }
    stream = descriptor || fs::is_other(name, unknown);
  }

  fs::path path;
  // The shell may have opened it on a file, which must then be written on and not replaced.
  std::optional<int> descriptor;
  bool stream;
};

fs::path known_as(const fs::path& name) {
  return name == kStandardOutput ? "standard output" : name;
}

}  // namespace

bool OutputFile::is_standard_output(const fs::path& name) {
  return Destination(name).descriptor == STDOUT_FILENO;
}

void OutputFile::check(const fs::path& name) {
  const auto refuse = [&](int cause) {
    throw InputError(file_failure("write", known_as(name), cause));
  };
  const Destination destination(name);
  if (destination.descriptor) {
    const int flags = ::fcntl(*destination.descriptor, F_GETFL);
    if (flags < 0 || (flags & O_ACCMODE) == O_RDONLY) refuse(EBADF);
    return;
  }
  std::error_code unknown;
  if (!destination.path.has_filename() || fs::is_directory(name, unknown)) refuse(EISDIR);
  if (::access(name.c_str(), W_OK) != 0 && errno != ENOENT) refuse(errno);
  if (destination.stream) return;
  try {
    const OutputFile trial(name);
  } catch (const Error& error) {
    throw InputError(error.what());
  }
}

void OutputFile::check_is_not(const fs::path& name, const fs::path& input) {
  std::error_code either_is_missing;
  if (name != kStandardOutput && fs::equivalent(name, input, either_is_missing)) {
    throw InputError(printable(name.string()) + " is being read; write to another file");
  }
}

void OutputFile::write_whole(const fs::path& name, std::string_view bytes) {
  try {
    OutputFile sink(name);
    sink.write(bytes);
    sink.finish();
  } catch (const PipeClosed&) {
    // As after `| head`: the reader has all that it wants.
  }
}

OutputFile::OutputFile(const fs::path& name) : name_(known_as(name)) {
  const Destination destination(name);
  if (destination.descriptor) {
    std::fflush(stdout);
    descriptor_ = *destination.descriptor;
  } else if (destination.stream) {
    descriptor_ = file_.emplace(name, O_WRONLY).descriptor();
  } else {
    std::error_code is_new;
    target_ = destination.path;
    old_permissions_ = fs::status(*target_, is_new).permissions();
    guard_.emplace(draft_.emplace(*target_).path());
    descriptor_ = file_.emplace(draft_->path(), O_WRONLY | O_CREAT | O_EXCL).descriptor();
  }
  on_closed_pipe_ = std::signal(SIGPIPE, SIG_IGN);
}

OutputFile::~OutputFile() { std::signal(SIGPIPE, on_closed_pipe_); }

void OutputFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(written);
    } else if (errno == EPIPE) {
      throw PipeClosed();
    } else if (errno != EINTR) {
      throw Error(file_failure("write", name_, errno));
    }
  }
}

fs::path OutputFile::delegate() {
  if (!target_) {
    guard_.emplace(draft_.emplace(fs::temp_directory_path() / "jouseki").path());
    return draft_->path();
  }
  file_.reset();
  draft_.reset();
  guard_.reset();
  return *target_;
}

void OutputFile::finish() {
  if (!target_ && draft_) {
    const File spool(draft_->path(), O_RDONLY);
    std::vector<std::uint8_t> buffer(1 << 20);
    for (std::uint64_t at = 0; at < spool.size(); at += buffer.size()) {
      write({reinterpret_cast<const char*>(buffer.data()), spool.read_at(at, buffer)});
    }
  }
  if (file_) file_->close();
  if (!target_) return;
  if (old_permissions_ != fs::perms::unknown) {
    std::error_code unsupported;
    fs::permissions(draft_ ? draft_->path() : *target_, old_permissions_ & fs::perms::all,
                    unsupported);
  }
  if (draft_) draft_->publish();
}

}  // namespace jouseki::io
