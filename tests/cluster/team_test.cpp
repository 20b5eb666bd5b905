// One rank. The tests under cli/ start more.
#include "cluster/team.h"

#include <gtest/gtest.h>

#include "cluster/cores.h"
#include "support/expect.h"

namespace jouseki::cluster {
namespace {

using namespace testing;

const std::vector<std::uint64_t> kTasks = {5, 3, 8};

Round round_of(const Work& work, std::vector<std::uint64_t>& reported) {
  return {{1}, work, [&](auto, ByteView report) { reported.push_back(report[0]); }, [] {}};
}

TEST(Team, ReportsEachTaskOnce) {
  StopFlag stop;
  std::vector<std::uint64_t> reported;
  Team(stop, 2).deal(round_of([](auto task) { return Bytes(1, task); }, reported), kTasks);
  EXPECT_EQ(reported, kTasks);
}

TEST(Team, StartsNothingAfterAFailureAndThrowsIt) {
  StopFlag stop;
  std::vector<std::uint64_t> reported;
  const auto work = [](auto task) { return task == 3 ? throw Error("no room") : Bytes(1, task); };
  EXPECT_EQ(error_of<Error>([&] { Team(stop, 1).deal(round_of(work, reported), kTasks); }),
            "no room");
  EXPECT_EQ(reported, std::vector<std::uint64_t>{5});
}

TEST(Team, KeepsTheTaskThatEndsAsAStopArrives) {
  StopFlag stop;
  std::vector<std::uint64_t> reported;
  const auto work = [&](auto task) {
    stop.raise();
    return Bytes(1, task);
  };
  EXPECT_THROW(Team(stop, 1).deal(round_of(work, reported), kTasks), Stopped);
  EXPECT_EQ(reported, std::vector<std::uint64_t>{5});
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
