// Hands numbered tasks to ranks as they become free. It knows nothing of what a task computes.
//
// Rank 0 leads: it alone runs the program's logic and prints, so an error anywhere is one exception
// there, and cannot leave ranks waiting for each other. The other ranks serve. Every rank, the
// leader too, works on a second thread, while its first sleeps between looks for messages.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "base/bytes.h"
#include "base/stop.h"

namespace jouseki::cluster {

// Does a task and returns a report for the leader. It may use TBB, and should watch the stop flag.
using Work = std::function<Bytes(std::uint64_t task)>;

// One round of tasks.
struct Round {
  Bytes briefing;  // from which the other ranks make their Work; not empty
  Work work;       // the leader's own
  std::function<void(std::uint64_t task, ByteView report)> on_report;
  std::function<void()> on_tick;  // after each report, and several times a second
};

class Team {
 public:
  static constexpr int kMaxThreads = 4096;

  // Every rank makes one. By default a rank takes its fair share of its node's cores.
  // Only an error's text travels to the leader, so `describe` puts it into words where it happens.
  using Describe = std::string (*)(const std::exception&);
  Team(
      StopFlag& stop, std::optional<int> threads,
      Describe describe = [](const std::exception& error) { return std::string(error.what()); });
  ~Team();

  bool leads() const;
  int ranks() const;
  int threads() const;
  // The cores of this node that the launcher's binding keeps from every rank.
  int idle_cores() const;
  StopFlag& stop() const;

  // For the leader. Returns when all the tasks are reported. If one fails or any rank is told to
  // stop, it stops the others and then throws that error, or Stopped.
  void deal(const Round& round, std::span<const std::uint64_t> tasks);

  // For the others. Returns when the leader's Team ends.
  void serve(const std::function<Work(ByteView briefing)>& make_work);

 private:
  struct State;
  class Dealer;
  std::unique_ptr<State> state_;
};

}  // namespace jouseki::cluster
