// Progress on standard error: a bar on a terminal, and an occasional plain line in a log.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/stopwatch.h"

namespace jouseki::inline base {

// A line for people on standard error. It takes the place of a bar that is showing.
void say(std::string_view line);

// How quickly steps are being finished, and so how long the rest will take. Times are in seconds
// from the start.
class Pace {
 public:
  // Requires times that never go back.
  void record(double now, std::uint64_t steps = 1);

  double idle_seconds(double now) const { return now - latest_; }
  // Whether the next step is so late that those before it say nothing about the rest.
  bool stalled(double now, std::uint64_t steps_left) const;
  // Nothing before the first step, or when stalled.
  std::optional<double> seconds_left(double now, std::uint64_t steps_left) const;

 private:
  std::uint64_t steps_ = 0;
  double latest_ = 0;
  double longest_gap_ = 0;
};

// A line that says how some work stands. On a terminal it is redrawn in place. In a log it comes
// less and less often.
class StatusLine {
 public:
  StatusLine();
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;
  ~StatusLine();

  bool is_on_terminal() const { return terminal_; }
  double seconds() const { return elapsed_.seconds(); }
  bool is_due() const { return seconds() >= next_show_; }
  void show(std::string_view text);

 private:
  bool terminal_;
  Stopwatch elapsed_;
  double next_show_;
};

// The status line of work that has a known number of steps.
class Progress {
 public:
  // `doing` is such as "Counting", and `unit` names what there is a total of.
  Progress(std::string doing, std::uint64_t done, std::uint64_t total, std::string unit = "task");

  void advance(std::uint64_t steps = 1);
  // Call it as often as you like. It prints only when it is time to.
  void show();

 private:
  std::string time_left() const;

  std::string doing_;
  std::string unit_;
  std::uint64_t done_;
  std::uint64_t total_;
  StatusLine line_;
  Pace pace_;
};

}  // namespace jouseki::inline base
