// A whole job in one thread: the real Dealer, Roster and Servers, on the fakes.
#pragma once

#include <memory>
#include <numeric>

#include "cluster/dealer.h"
#include "cluster/server.h"
#include "fakes.h"

namespace jouseki::cluster {

using Tasks = std::vector<std::uint64_t>;

// They start at 100, so that a task cannot be mistaken for its index.
inline Tasks first_tasks(std::size_t count) {
  Tasks tasks(count);
  std::iota(tasks.begin(), tasks.end(), 100);
  return tasks;
}

struct FakeRank {
  FakeRank(FakeClock& clock, FakeNetwork& network, int rank, double patience)
      : number(rank), link(network, rank), runner(clock, stop) {
    if (number == 0) return;
    const auto make_work = [this](ByteView briefing) {
      runner.spend(briefing_seconds);
      on_briefing();
      return work(briefing[0]);
    };
    server = std::make_unique<Server>(link, runner, clock, stop, Duties{make_work}, patience);
  }

  // A report tells the round, the task and the rank that did it.
  Work work(std::uint8_t round) {
    return [this, round](std::uint64_t task) {
      started.push_back(task);
      runner.spend(task_seconds);
      on_task();
      return TaskResult{Packer().put(round).put(task).put(number).take()};
    };
  }

  double briefing_seconds = 0;
  double task_seconds = 1;
  std::function<void()> on_briefing = [] {};
  std::function<void()> on_task = [] {};
  bool frozen = false;  // as by SIGSTOP
  Tasks started;

  int number;
  StopFlag stop;
  FakeLink link;
  FakeRunner runner;
  std::unique_ptr<Server> server;  // The leader has none.
};

struct FakeJob {
  static constexpr double kPatience = 10;

  explicit FakeJob(int size, double patience = kPatience) : network(clock, size) {
    for (int rank = 0; rank < size; ++rank) ranks.emplace_back(clock, network, rank, patience);
    roster =
        std::make_unique<Roster>(ranks[0].link, clock, fake_members(size), ranks[0].stop, patience);
    clock.meanwhile = [this] {
      for (FakeRank& rank : ranks) {
        if (rank.server && !rank.frozen) rank.server->step();
      }
    };
  }

  void deal(const Tasks& tasks) {
    ++round;
    reported.clear();
    reporter.clear();
    const auto record = [this](std::uint64_t task, int rank, ByteView report) {
      EXPECT_EQ(Bytes(report.begin(), report.end()),
                Packer().put(round).put(task).put(rank).take());
      reported.insert(std::ranges::upper_bound(reported, task), task);
      reporter[task] = rank;
      on_report();
    };
    deal_round(*roster, ranks[0].runner, clock, ranks[0].stop,
               {{round}, ranks[0].work(round), record, on_tick, commits}, tasks);
  }

  void freeze(int rank, double from, double until = 1e9) {
    clock.at(from, [this, rank] { ranks[rank].frozen = true; });
    clock.at(until, [this, rank] { ranks[rank].frozen = false; });
  }

  std::size_t tasks_started() const {
    std::size_t count = 0;
    for (const FakeRank& rank : ranks) count += rank.started.size();
    return count;
  }

  std::function<void()> on_report = [] {};
  std::function<void()> on_tick = [] {};
  bool commits = false;

  Tasks reported;                         // in the last round, sorted
  std::map<std::uint64_t, int> reporter;  // the rank whose answer counted
  std::uint8_t round = 0;

  Warnings warnings;
  FakeClock clock;
  FakeNetwork network;
  std::deque<FakeRank> ranks;
  std::unique_ptr<Roster> roster;
};

}  // namespace jouseki::cluster
