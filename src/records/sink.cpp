#include "records/sink.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <vector>

namespace jouseki {
namespace {

namespace fs = std::filesystem;

constexpr std::array kFatalSignals = {SIGHUP, SIGINT, SIGTERM};

std::atomic<const char*> unfinished_draft = nullptr;

void remove_draft_and_die(int signal) {
  if (const char* path = unfinished_draft.load()) ::unlink(path);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

// Lets a write to a closed pipe fail with EPIPE.
void carry_on(int /*signal*/) {}

// A signal that is ignored, as under nohup, or that has another handler, stays that way.
void replace_handler(int signal, void (*from)(int), void (*to)(int)) {
  struct sigaction action {};
  if (::sigaction(signal, nullptr, &action) == 0 && action.sa_handler == from) {
    std::signal(signal, to);
  }
}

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
    file_.emplace(draft_.emplace(followed(name)).path(), O_WRONLY | O_CREAT | O_EXCL);
    unfinished_draft = draft_->path().c_str();
  }
  for (const int signal : kFatalSignals) replace_handler(signal, SIG_DFL, remove_draft_and_die);
  replace_handler(SIGPIPE, SIG_DFL, carry_on);
}

Sink::~Sink() {
  unfinished_draft = nullptr;
  for (const int signal : kFatalSignals) replace_handler(signal, remove_draft_and_die, SIG_DFL);
  replace_handler(SIGPIPE, carry_on, SIG_DFL);
}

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

const fs::path& Sink::seekable_path() {
  if (!draft_) {
    unfinished_draft = draft_.emplace(fs::temp_directory_path() / "jouseki").path().c_str();
  }
  return draft_->path();
}

void Sink::finish() {
  if (stream_ && draft_) {
    const File spool(draft_->path(), O_RDONLY);
    std::vector<std::uint8_t> buffer(1 << 20);
    for (std::uint64_t at = 0; const std::size_t got = spool.read_at(at, buffer); at += got) {
      write({reinterpret_cast<const char*>(buffer.data()), got});
    }
  }
  if (file_) file_->close();
  if (!stream_) draft_->publish();
}

}  // namespace jouseki
