#include "engine/process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <utility>

#include "base/file.h"
#include "base/text.h"

namespace jouseki::engine {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr std::size_t kLongestLine = 4096;
// A wait looks up this often, to see if it should stop or the program has ended.
constexpr auto kGlance = 20ms;

void close_end(int& descriptor) {
  if (descriptor >= 0) ::close(std::exchange(descriptor, -1));
}

// A program that found the launcher's variables would take itself for one of our ranks.
std::vector<char*> environment_without_mpi() {
  constexpr std::array<std::string_view, 4> kLaunchers = {"OMPI_", "ORTE_", "PMIX_", "PMI_"};
  std::vector<char*> kept;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const auto starts = [&](auto prefix) { return std::string_view(*entry).starts_with(prefix); };
    if (std::ranges::none_of(kLaunchers, starts)) kept.push_back(*entry);
  }
  kept.push_back(nullptr);
  return kept;
}

// Those that MPI or the launcher left open. Ours close by themselves. The C libraries of many
// clusters are too old to close them all with one call.
std::vector<int> inheritable_descriptors() {
  std::vector<int> descriptors;
  std::error_code unknown;
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd", unknown)) {
    const int descriptor = std::stoi(entry.path().filename());
    if (descriptor > STDERR_FILENO && ::fcntl(descriptor, F_GETFD) == 0)
      descriptors.push_back(descriptor);
  }
  return descriptors;
}

// Each process costs us six descriptors, and the usual 1,024 are too few for a large node.
void allow_more_descriptors() {
  rlimit limit{};
  if (::getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = std::clamp<rlim_t>(1 << 15, limit.rlim_cur, limit.rlim_max);
  ::setrlimit(RLIMIT_NOFILE, &limit);
}

// Adds what a ready pipe has to the text, and closes the pipe at its end.
void read_some(int& descriptor, std::string& text) {
  std::array<char, 1 << 14> buffer;
  const ssize_t got = ::read(descriptor, buffer.data(), buffer.size());
  if (got > 0) {
    text.append(buffer.data(), got);
  } else if (got == 0 || errno != EINTR) {
    close_end(descriptor);
  }
}

}  // namespace

Deadline deadline_in(double seconds) {
  return Clock::now() + std::chrono::ceil<Clock::duration>(std::chrono::duration<double>(seconds));
}

std::string excerpt(std::string_view line) { return '"' + printable(line.substr(0, 200)) + '"'; }

Process::Pipe::Pipe() {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw Error(file_failure("make", "a pipe", errno));
  read_end = ends[0];
  write_end = ends[1];
}

Process::Pipe::~Pipe() {
  close_end(read_end);
  close_end(write_end);
}

Process::Process(std::vector<std::string> words, const std::filesystem::path& folder) {
  assert(words.at(0).find('/') != std::string::npos);
  allow_more_descriptors();
  spawn(std::move(words), folder);
  arm_lifeline();
  close_end(output_.write_end);
  close_end(errors_.write_end);
  ::fcntl(input_.write_end, F_SETFL, O_NONBLOCK);
}

Process::~Process() {
  // It is not reaped before this, so its number cannot have gone to another process.
  ::kill(-id_, SIGKILL);
  ::kill(id_, SIGKILL);
  while (::waitpid(id_, nullptr, 0) < 0 && errno == EINTR) continue;
}

// Unlike fork(), posix_spawn() is safe beside the memory that an MPI network has pinned.
void Process::spawn(std::vector<std::string> words, const std::filesystem::path& folder) {
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  const std::vector<char*> environment = environment_without_mpi();

  posix_spawn_file_actions_t files;
  ::posix_spawn_file_actions_init(&files);
  ::posix_spawn_file_actions_adddup2(&files, input_.read_end, STDIN_FILENO);
  ::posix_spawn_file_actions_adddup2(&files, output_.write_end, STDOUT_FILENO);
  ::posix_spawn_file_actions_adddup2(&files, errors_.write_end, STDERR_FILENO);
  for (const int descriptor : inheritable_descriptors()) {
    ::posix_spawn_file_actions_addclose(&files, descriptor);
  }
  ::posix_spawn_file_actions_addchdir_np(&files, folder.c_str());

  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  sigset_t signals;
  ::sigemptyset(&signals);
  ::posix_spawnattr_setsigmask(&attributes, &signals);
  ::sigfillset(&signals);
  ::posix_spawnattr_setsigdefault(&attributes, &signals);
  ::posix_spawnattr_setflags(
      &attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

  const int error =
      ::posix_spawn(&id_, arguments[0], &files, &attributes, arguments.data(), environment.data());
  ::posix_spawnattr_destroy(&attributes);
  ::posix_spawn_file_actions_destroy(&files);
  if (error != 0) throw Error(file_failure("run", words[0], error));
}

// Only we hold the lifeline, and nothing is written to it. When one end of a pipe closes, the
// kernel signals the owner of the other: here the group, with SIGKILL, whichever end goes first.
// PR_SET_PDEATHSIG would miss the program's children, and fire when the spawning thread ends.
void Process::arm_lifeline() const {
  for (const int end : {lifeline_.read_end, lifeline_.write_end}) {
    ::fcntl(end, F_SETOWN, -id_);
    ::fcntl(end, F_SETSIG, SIGKILL);
    ::fcntl(end, F_SETFL, O_ASYNC);
  }
}

void Process::send(std::string_view text) const {
  if (::write(input_.write_end, text.data(), text.size()) != std::ssize(text)) {
    throw EngineError("does not read its input");
  }
}

std::optional<std::string> Process::read_line(Deadline deadline, const StopFlag& stop) {
  while (true) {
    stop.check();
    if (auto line = take_line()) return line;
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
    if (left <= 0ms) return {};
    if (receive(std::min(left, kGlance))) continue;
    // The end of its output would not do as a sign, since a child may hold the pipe open.
    if (const auto how = exit_status(); how && !receive(0ms)) throw EngineError(*how);
  }
}

void Process::skip_lines() {
  receive(0ms);
  while (take_line()) continue;
}

void Process::hang_up(std::string_view text) noexcept {
  [[maybe_unused]] const ssize_t sent = ::write(input_.write_end, text.data(), text.size());
  close_end(input_.write_end);
}

// A script may end before the engine that it started, which then still holds one of the pipes.
bool Process::has_left() noexcept {
  taken_ = received_.size();
  receive(1ms);
  return output_.read_end < 0 && errors_.read_end < 0 && exit_status();
}

std::string Process::last_errors() const {
  const std::string errors(trimmed(errors_tail_));
  return errors.substr(errors.rfind('\n') + 1);
}

bool Process::receive(std::chrono::milliseconds patience) {
  std::array<pollfd, 2> pipes = {{{output_.read_end, POLLIN, 0}, {errors_.read_end, POLLIN, 0}}};
  if (::poll(pipes.data(), pipes.size(), static_cast<int>(patience.count())) <= 0) return false;
  if (pipes[0].revents != 0) {
    received_.erase(0, std::exchange(taken_, 0));
    read_some(output_.read_end, received_);
  }
  if (pipes[1].revents != 0) {
    read_some(errors_.read_end, errors_tail_);
    errors_tail_.erase(0, errors_tail_.size() - std::min(errors_tail_.size(), kLongestLine));
  }
  return true;
}

std::optional<std::string> Process::take_line() {
  const std::size_t end = std::min(received_.find_first_of("\r\n", taken_), received_.size());
  line_.append(received_, taken_, end - taken_);
  // The dots keep a number that was cut from reading as a smaller one.
  if (line_.size() > kLongestLine) line_.replace(kLongestLine, line_.npos, "...");
  taken_ = end;
  if (end == received_.size()) return {};
  ++taken_;
  return std::string(trimmed(std::exchange(line_, {})));
}

std::optional<std::string> Process::exit_status() const {
  siginfo_t end{};
  if (::waitid(P_PID, id_, &end, WEXITED | WNOHANG | WNOWAIT) != 0) return "exited";
  if (end.si_pid == 0) return {};
  if (end.si_code == CLD_EXITED) return fmt::format("exited with status {}", end.si_status);
  return fmt::format("died of signal {} ({})", end.si_status, ::strsignal(end.si_status));
}

}  // namespace jouseki::engine
