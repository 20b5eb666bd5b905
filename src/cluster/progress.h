// Progress on standard error: a bar on a terminal, and an occasional plain line in a log.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/stopwatch.h"

namespace jouseki::cluster {

// A line for people on standard error. It takes the place of a bar that is showing.
void say(std::string_view line);

class Progress {
 public:
  // `doing` is such as "Counting", and `unit` names what there is a total of.
  Progress(std::string doing, std::uint64_t done, std::uint64_t total, std::string unit = "task");
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void advance(std::uint64_t steps = 1) { done_ += steps; }
  // Call it as often as you like. It prints only when it is time to.
  void show();

 private:
  std::string time_left() const;

  std::string doing_;
  std::string unit_;
  std::uint64_t done_at_start_;
  std::uint64_t done_;
  std::uint64_t total_;
  bool terminal_;
  Stopwatch elapsed_;
  double next_show_;
};

}  // namespace jouseki::cluster
