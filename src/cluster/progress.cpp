#include "cluster/progress.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <utility>

#include "base/units.h"
#include "cluster/launcher.h"

namespace jouseki::cluster {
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

Progress::Progress(std::string doing, std::uint64_t done, std::uint64_t total, std::string unit)
    : doing_(std::move(doing)),
      unit_(std::move(unit)),
      done_at_start_(done),
      done_(done),
      total_(std::max<std::uint64_t>(total, 1)),
      terminal_(errors_reach_terminal()),
      next_show_(terminal_ ? kBarSeconds : kFirstLineSeconds) {}

Progress::~Progress() { print(""); }

void Progress::show() {
  const double now = elapsed_.seconds();
  if (now < next_show_) return;
  const std::uint64_t done = std::min(done_, total_);
  const std::uint64_t percent = 100 * done / total_;
  if (terminal_) {
    const std::string filled(kBarWidth * done / total_, '#');
    print(fmt::format("{} [{:.<{}}] {:3}%{}", doing_, filled, kBarWidth, percent, time_left()));
    bar_showing = true;
    next_show_ = now + kBarSeconds;
  } else {
    say(fmt::format("{}: {} of {}, {}%{}", doing_, with_commas(done), counted(total_, unit_),
                    percent, time_left()));
    next_show_ = now + std::clamp(now / 2, kFirstLineSeconds, kLongestSilence);
  }
}

std::string Progress::time_left() const {
  if (done_ == done_at_start_ || done_ >= total_) return "";
  const double each = elapsed_.seconds() / static_cast<double>(done_ - done_at_start_);
  return ", " + format_duration(each * static_cast<double>(total_ - done_)) + " left";
}

}  // namespace jouseki::cluster
