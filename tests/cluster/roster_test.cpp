// Each test speaks for ranks 1 and 2. Times are on a fake clock, and the patience is 8 s.
#include "cluster/roster.h"

#include <gmock/gmock.h>

#include "fakes.h"

namespace jouseki::cluster {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

class RosterTest : public ::testing::Test {
 protected:
  using Told = Order::Kind;
  using Says = Answer::Kind;

  void answer(int rank, const Answer& answer) { network.send(rank, 0, answer.pack()); }
  void answer_at(double time, int rank, Says kind) {
    clock.at(time, [this, rank, kind] { answer(rank, {kind}); });
  }

  // The orders that have reached the rank since the last call.
  std::vector<Told> orders(int rank) {
    std::vector<Told> kinds;
    while (const auto message = network.receive(rank)) {
      kinds.push_back(Order::unpack(message->body).kind);
    }
    return kinds;
  }

  // The rank and the report of each answer that the roster passes on.
  using Replies = std::vector<std::pair<int, Bytes>>;
  Replies replies() {
    Replies found;
    while (const auto reply = roster.receive()) {
      found.emplace_back(reply->rank, reply->answer.report);
    }
    return found;
  }

  void watch_until(double time) {
    while (clock.now() < time) {
      clock.sleep({});
      replies();
      roster.watch();
    }
  }

  static std::string silence(int rank, const std::string& duration) {
    return "Warning: rank " + std::to_string(rank) + " on node" + std::to_string(rank) +
           " has not answered for " + duration + ", so the job goes on without it.\n";
  }

  Warnings warnings;
  FakeClock clock;
  FakeNetwork network{clock, 3};
  FakeLink link{network, 0};
  StopFlag stop;
  Roster roster{link, clock, fake_members(3), stop, 8};
};

TEST_F(RosterTest, TellsTheOthersTheLeadersHostAtOnce) {
  EXPECT_THAT(orders(0), IsEmpty());
  for (const int rank : {1, 2}) {
    const Order ping = Order::unpack(network.receive(rank).value_or(Message{}).body);
    EXPECT_EQ(ping.kind, Told::ping);
    EXPECT_EQ(Unpacker(ping.body).get_text(), "node0");
  }
}

TEST_F(RosterTest, PingsAQuietRankOnlyWhenItHasAnsweredTheLastPing) {
  answer_at(2, 1, Says::pong);
  watch_until(3);
  EXPECT_THAT(orders(1), ElementsAre(Told::ping));
  watch_until(3.1);
  EXPECT_THAT(orders(1), ElementsAre(Told::ping));
  watch_until(20);
  EXPECT_THAT(orders(1), IsEmpty());
  EXPECT_THAT(orders(2), ElementsAre(Told::ping));
}

TEST_F(RosterTest, PassesOnOnlyTheAnswersToAssignments) {
  roster.assign(2, {Told::task, 7});
  EXPECT_THAT(orders(2), ElementsAre(Told::ping, Told::task));
  answer(1, {Says::pong});
  answer(2, {Says::done, {42}});
  answer(2, {Says::goodbye});
  EXPECT_EQ(replies(), (Replies{{2, {42}}}));
}

TEST_F(RosterTest, DropsForgottenAnswersButCountsTheirBusyTime) {
  roster.assign(1, {Told::task, 1});
  roster.forget_assignments();
  roster.assign(1, {Told::task, 2});
  roster.forget_assignments();
  roster.assign(1, {Told::task, 3});
  for (const std::uint8_t task : {1, 2, 3}) answer(1, {Says::done, {task}, "", 500'000});
  EXPECT_EQ(replies(), (Replies{{1, {3}}}));
  EXPECT_EQ(roster.members()[1].busy_seconds, 1.5);
  EXPECT_EQ(roster.members()[2].busy_seconds, 0);
}

TEST_F(RosterTest, WarnsOnceOfARankThatWasQuietForLongerThanThePatience) {
  answer_at(5, 2, Says::pong);
  watch_until(8);
  EXPECT_FALSE(roster.silent(1));
  watch_until(13);
  EXPECT_TRUE(roster.silent(1));
  EXPECT_FALSE(roster.silent(0) || roster.silent(2));
  EXPECT_EQ(warnings.take(), silence(1, "8.02 s"));
}

TEST_F(RosterTest, TakesBackTheWarningWhenARankAnswersAgain) {
  watch_until(9);
  warnings.take();
  answer(1, {Says::pong});
  answer(1, {Says::pong});
  watch_until(10);
  EXPECT_FALSE(roster.silent(1));
  EXPECT_TRUE(roster.silent(2));
  EXPECT_EQ(warnings.take(), "Warning over: rank 1 on node1 answers again.\n");
}

TEST_F(RosterTest, DoesNotCountTheTimeInWhichTheLeaderWasSuspended) {
  watch_until(4);
  clock.suspend(100);
  watch_until(107.5);
  EXPECT_EQ(warnings.take(), "");
  watch_until(108.5);
  EXPECT_TRUE(roster.silent(1));
}

TEST_F(RosterTest, PassesOneRanksStopOnToAllOnce) {
  answer(2, {Says::stopping});
  watch_until(1);
  EXPECT_TRUE(stop.raised());
  for (const int rank : {1, 2}) EXPECT_THAT(orders(rank), ElementsAre(Told::ping, Told::stop));
}

TEST_F(RosterTest, SoonGivesUpOnARankThatOwesAnAnswerAfterAStopEvenIfItPongs) {
  for (const int rank : {1, 2}) roster.assign(rank, {Told::task, 7});
  clock.at(1, [&] { stop.raise(); });
  answer_at(2, 2, Says::stopped);
  answer_at(3, 1, Says::pong);
  watch_until(4);
  EXPECT_EQ(warnings.take(), "");
  watch_until(5);
  EXPECT_EQ(warnings.take(), silence(1, "3.00 s"));
}

TEST_F(RosterTest, DismissesEveryRankAndWaitsForTheLastGoodbye) {
  answer_at(1, 2, Says::goodbye);
  answer_at(5, 1, Says::goodbye);
  roster.dismiss();
  for (const int rank : {1, 2}) EXPECT_THAT(orders(rank), ElementsAre(Told::ping, Told::dismiss));
  EXPECT_NEAR(clock.now(), 5, 0.1);
  EXPECT_FALSE(link.abandoned);
}

TEST_F(RosterTest, WaitsBeyondThePatienceForARankThatPongsWhileItClearsUp) {
  answer(2, {Says::goodbye});
  for (const double time : {7, 14, 21}) answer_at(time, 1, Says::pong);
  answer_at(28, 1, Says::goodbye);
  roster.dismiss();
  EXPECT_FALSE(link.abandoned);
  EXPECT_EQ(warnings.take(), "");
}

TEST_F(RosterTest, AbandonsTheLinkIfAGoodbyeDoesNotComeWithinThePatience) {
  watch_until(5);
  answer(2, {Says::goodbye});
  roster.dismiss();
  EXPECT_NEAR(clock.now(), 5 + 8, 0.1);
  EXPECT_TRUE(link.abandoned);
  EXPECT_EQ(warnings.take(), silence(1, "8.00 s"));
}

TEST_F(RosterTest, WaitsOnlyBrieflyForAGoodbyeAfterAStop) {
  stop.raise();
  roster.dismiss();
  EXPECT_NEAR(clock.now(), Roster::kStopSeconds, 0.1);
  EXPECT_TRUE(link.abandoned);
}

TEST_F(RosterTest, DoesNotWaitForTheGoodbyeOfARankThatIsAlreadySilent) {
  answer_at(5, 2, Says::pong);
  watch_until(9);
  answer(2, {Says::goodbye});
  roster.dismiss();
  EXPECT_NEAR(clock.now(), 9, 0.1);
  EXPECT_TRUE(link.abandoned);
}

TEST_F(RosterTest, KeepsTheLinkIfASilentRankHasComeBack) {
  watch_until(9);
  ASSERT_TRUE(roster.silent(1));
  answer(1, {Says::pong});
  answer(2, {Says::pong});
  watch_until(10);
  for (const int rank : {1, 2}) answer_at(11, rank, Says::goodbye);
  roster.dismiss();
  EXPECT_FALSE(link.abandoned);
}

}  // namespace
}  // namespace jouseki::cluster
