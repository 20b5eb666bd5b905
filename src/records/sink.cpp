#include "records/sink.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <vector>

namespace jouseki {
namespace {

namespace fs = std::filesystem;

bool is_stream(const fs::path& name) {
  std::error_code unknown;
  return name == kStandardOutput || fs::is_other(name, unknown);
}

// A symbolic link is written through, and stays a link.
fs::path followed(const fs::path& name) {
  std::error_code unknown;
  return fs::is_symlink(name, unknown) && fs::exists(name, unknown) ? fs::canonical(name) : name;
}

}  // namespace

void Sink::check(const fs::path& name) {
  if (name == kStandardOutput) return;
  std::error_code unknown;
  if (fs::is_directory(name, unknown)) throw InputError(file_failure("write", name, EISDIR));
  if (::access(name.c_str(), W_OK) != 0 && errno != ENOENT) {
    throw InputError(file_failure("write", name, errno));
  }
  if (is_stream(name)) return;
  try {
    const Sink trial(name);
  } catch (const Error& error) {
    throw InputError(error.what());
  }
}

Sink::Sink(const fs::path& name) : name_(name), stream_(is_stream(name)) {
  if (name == kStandardOutput) {
    name_ = "standard output";
    std::fflush(stdout);
  } else if (stream_) {
    file_.emplace(name, O_WRONLY);
  } else {
    guard_.emplace(draft_.emplace(followed(name)).path());
    file_.emplace(draft_->path(), O_WRONLY | O_CREAT | O_EXCL);
  }
  on_closed_pipe_ = std::signal(SIGPIPE, SIG_IGN);
}

Sink::~Sink() { std::signal(SIGPIPE, on_closed_pipe_); }

void Sink::write(std::string_view bytes) {
  const int descriptor = file_ ? file_->descriptor() : STDOUT_FILENO;
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(written);
    } else if (errno == EPIPE) {
      throw PipeClosed();
    } else if (errno != EINTR) {
      throw Error(file_failure("write", name_, errno));
    }
  }
}

fs::path Sink::delegate() {
  if (stream_) {
    guard_.emplace(draft_.emplace(fs::temp_directory_path() / "jouseki").path());
    return draft_->path();
  }
  file_.reset();
  draft_.reset();
  guard_.reset();
  return followed(name_);
}

void Sink::finish() {
  if (stream_ && draft_) {
    const File spool(draft_->path(), O_RDONLY);
    std::vector<std::uint8_t> buffer(1 << 20);
    for (std::uint64_t at = 0; at < spool.size(); at += buffer.size()) {
      write({reinterpret_cast<const char*>(buffer.data()), spool.read_at(at, buffer)});
    }
  }
  if (file_) file_->close();
  if (!stream_ && draft_) draft_->publish();
}

}  // namespace jouseki
