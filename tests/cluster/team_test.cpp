// One rank on real threads. The tests of Dealer simulate more, and those under end_to_end/ start
// more.
#include "cluster/team.h"

#include <gtest/gtest.h>

#include <future>

#include "cluster/cores.h"
#include "support/expect.h"

namespace jouseki::cluster {
namespace {

using namespace testing;

const std::vector<std::uint64_t> kTasks = {5, 3, 8};

Round round_of(const Work& work, std::vector<std::uint64_t>& reported) {
  return {{1}, work, [&](auto, int, ByteView report) { reported.push_back(report[0]); }, [] {}};
}

TEST(Team, ReportsEachTaskOnce) {
  StopFlag stop;
  std::vector<std::uint64_t> reported;
  Team(stop, {.threads = 2})
      .deal(round_of([](auto task) { return TaskResult{Bytes(1, task)}; }, reported), kTasks);
  EXPECT_EQ(reported, kTasks);
}

TEST(Team, StartsNothingAfterAFailureAndThrowsIt) {
  StopFlag stop;
  std::vector<std::uint64_t> reported;
  const auto work = [](auto task) {
    return task == 3 ? throw Error("no room") : TaskResult{Bytes(1, task)};
  };
  EXPECT_EQ(
      error_of<Error>([&] { Team(stop, {.threads = 1}).deal(round_of(work, reported), kTasks); }),
      "no room");
  EXPECT_EQ(reported, std::vector<std::uint64_t>{5});
}

TEST(Team, KeepsTheTaskThatEndsAsAStopArrives) {
  StopFlag stop;
  std::vector<std::uint64_t> reported;
  const auto work = [&](auto task) {
    stop.raise();
    return TaskResult{Bytes(1, task)};
  };
  EXPECT_THROW(Team(stop, {.threads = 1}).deal(round_of(work, reported), kTasks), Stopped);
  EXPECT_EQ(reported, std::vector<std::uint64_t>{5});
}

TEST(Team, RunsTheNextTaskDuringACommitAndReportsOnlyAfterIt) {
  StopFlag stop;
  std::promise<void> second_began;
  std::vector<std::uint64_t> reported;
  const auto commit = [&] {
    ASSERT_EQ(second_began.get_future().wait_for(std::chrono::minutes(1)),
              std::future_status::ready);
    throw Error("no room");
  };
  Round round = round_of(
      [&](auto task) {
        if (task == 3) second_began.set_value();
        return task == 5 ? TaskResult{{5}, commit} : TaskResult{Bytes(1, task)};
      },
      reported);
  round.commits = true;
  EXPECT_EQ(error_of<Error>([&] { Team(stop, {.threads = 1}).deal(round, kTasks); }), "no room");
  EXPECT_EQ(reported, std::vector<std::uint64_t>{3});
}

TEST(Cores, AreSharedAmongTheRanksThatMayUseThem) {
  const CoreSet all(0xFF);
  EXPECT_EQ(fair_threads(all, std::vector{all}), 8);
  EXPECT_EQ(fair_threads(all, std::vector{all, all, all}), 3);
  EXPECT_EQ(fair_threads(all, std::vector(24, all)), 1);
  const std::vector bound = {CoreSet(0b0011), CoreSet(0b1100)};
  EXPECT_EQ(fair_threads(bound[0], bound), 2);
  EXPECT_EQ(idle_cores(all, bound), 4);
}

}  // namespace
}  // namespace jouseki::cluster
