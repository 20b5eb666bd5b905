// Another program, spoken to in lines over pipes, that cannot block us or outlive us.
//
// It leads a process group of its own. So Ctrl-C reaches only us, and one signal ends it together
// with its children. The kernel sends that signal when we are gone, even after SIGKILL.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/stop.h"
#include "jouseki/error.h"

namespace jouseki::engine {

using Deadline = std::chrono::steady_clock::time_point;
Deadline deadline_in(double seconds);

// What a program did wrong, worded to follow "it", such as "exited with status 1".
class EngineError : public Error {
 public:
  using Error::Error;
};

// A program's line for a message. It is longer than quote() allows, since the line is often all
// that there is to go on.
std::string excerpt(std::string_view line);

class Process {
 public:
  // Runs the words in `folder`, with none of our descriptors and no sign of an MPI job. Requires
  // the first word to be a path. Throws Error if it cannot be run.
  Process(std::vector<std::string> words, const std::filesystem::path& folder);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  // Kills what is left of the group.
  ~Process();

  // Never waits. Throws EngineError if the program has left a pipe's worth unread.
  void send(std::string_view text) const;
  // The next line of its standard output, cut short if it is very long, or nothing at the deadline.
  // Throws EngineError if the program has ended, and Stopped.
  std::optional<std::string> read_line(Deadline deadline, const StopFlag& stop);
  // Forgets the whole lines that it has written so far.
  void skip_lines();
  // Sends its last input, and then the end of file.
  void hang_up(std::string_view text) noexcept;
  // Whether it has ended, with its children. This drops what they write, and waits a millisecond.
  bool has_left() noexcept;

  // The last line on its standard error.
  std::string last_errors() const;

 private:
  struct Pipe {
    Pipe();
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;
    ~Pipe();

    int read_end = -1;
    int write_end = -1;
  };

  void spawn(std::vector<std::string> words, const std::filesystem::path& folder);
  void arm_lifeline() const;
  // Reads what comes within that time. Returns whether anything did.
  bool receive(std::chrono::milliseconds patience);
  std::optional<std::string> take_line();
  // How it ended, if it has.
  std::optional<std::string> exit_status() const;

  Pipe input_;  // We keep its read end too, so that no write can raise SIGPIPE.
  Pipe output_;
  Pipe errors_;
  Pipe lifeline_;
  pid_t id_ = 0;

  std::string received_;
  std::size_t taken_ = 0;  // of received_
  std::string line_;       // as far as it has come
  std::string errors_tail_;
};

}  // namespace jouseki::engine
