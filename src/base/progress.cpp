#include "base/progress.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <utility>

#include "base/launcher.h"
#include "base/units.h"

namespace jouseki::inline base {
namespace {

constexpr double kBarSeconds = 0.1;
// Lines in a log come less often as a job goes on.
constexpr double kFirstLineSeconds = 5;
constexpr double kLongestSilence = 600;
constexpr int kBarWidth = 24;

std::atomic<bool> bar_showing = false;

// A full or closed log must not end the job, so failures are ignored.
void print(std::string_view text) {
  const std::string line = (bar_showing.exchange(false) ? "\r\x1b[K" : "") + std::string(text);
  std::fputs(line.c_str(), stderr);
}

}  // namespace

void say(std::string_view line) { print(std::string(line) + '\n'); }

void Pace::record(double now, std::uint64_t steps) {
  longest_gap_ = std::max(longest_gap_, idle_seconds(now));
  latest_ = now;
  steps_ += steps;
}

bool Pace::stalled(double now, std::uint64_t steps_left) const {
  constexpr double kGraceSeconds = 1;
  if (steps_ == 0) return false;
  const double promised = latest_ / static_cast<double>(steps_) * static_cast<double>(steps_left);
  return idle_seconds(now) > std::min(promised, 2 * longest_gap_) + kGraceSeconds;
}

std::optional<double> Pace::seconds_left(double now, std::uint64_t steps_left) const {
  if (steps_ == 0 || stalled(now, steps_left)) return {};
  return latest_ / static_cast<double>(steps_) * static_cast<double>(steps_left);
}

StatusLine::StatusLine()
    : terminal_(errors_reach_terminal()), next_show_(terminal_ ? kBarSeconds : kFirstLineSeconds) {}

StatusLine::~StatusLine() { print(""); }

void StatusLine::show(std::string_view text) {
  const double now = seconds();
  if (terminal_) {
    print(text);
    bar_showing = true;
    next_show_ = now + kBarSeconds;
  } else {
    say(text);
    next_show_ = now + std::clamp(now / 2, kFirstLineSeconds, kLongestSilence);
  }
}

Progress::Progress(std::string doing, std::uint64_t done, std::uint64_t total, std::string unit)
    : doing_(std::move(doing)),
      unit_(std::move(unit)),
      done_(done),
      total_(std::max<std::uint64_t>(total, 1)) {}

void Progress::advance(std::uint64_t steps) {
  done_ += steps;
  pace_.record(line_.seconds(), steps);
}

void Progress::show() {
  if (!line_.is_due()) return;
  const std::uint64_t done = std::min(done_, total_);
  const std::uint64_t percent = 100 * done / total_;
  if (line_.is_on_terminal()) {
    const std::string filled(kBarWidth * done / total_, '#');
    line_.show(
        fmt::format("{} [{:.<{}}] {:3}%{}", doing_, filled, kBarWidth, percent, time_left()));
  } else {
    line_.show(fmt::format("{}: {} of {}, {}%{}", doing_, with_commas(done), counted(total_, unit_),
                           percent, time_left()));
  }
}

std::string Progress::time_left() const {
  if (done_ >= total_) return "";
  const double now = line_.seconds();
  if (pace_.stalled(now, total_ - done_)) {
    return fmt::format(", no {} done for {}", unit_, format_duration(pace_.idle_seconds(now)));
  }
  const auto left = pace_.seconds_left(now, total_ - done_);
  return left ? ", " + format_duration(*left) + " left" : "";
}

}  // namespace jouseki::inline base
