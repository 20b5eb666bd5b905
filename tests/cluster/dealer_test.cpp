// Times are on a fake clock. Unless a test says otherwise, a task takes 1 s and the patience is 10
// s.
#include "cluster/dealer.h"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <random>

#include "base/typed_error.h"
#include "fake_job.h"
#include "support/expect.h"
#include "support/random.h"

namespace jouseki::cluster {
namespace {

using ::testing::ElementsAre;
using testing::error_of;
using ::testing::IsEmpty;
using testing::random_int;

// The ticks that messages and reviews add to a time.
constexpr double kSlack = 0.25;

const std::string kRank1IsSilent =
    "Warning: rank 1 on node1 has not answered for 10 s, so the job goes on without it.\n";
const std::string kRank1IsBack = "Warning over: rank 1 on node1 answers again.\n";

// How many tasks each rank holds before any has finished one.
std::vector<std::size_t> first_deal(FakeJob& job, std::size_t tasks) {
  std::vector<std::size_t> held;
  job.clock.at(0.5, [&] {
    for (const FakeRank& rank : job.ranks) held.push_back(rank.runner.held());
  });
  job.deal(first_tasks(tasks));
  return held;
}

TEST(Dealer, DoesAndReportsEachTaskOnce) {
  for (const int ranks : {1, 2, 5}) {
    for (const std::size_t tasks : {1, 4, 23}) {
      FakeJob job(ranks);
      job.deal(first_tasks(tasks));
      EXPECT_EQ(job.reported, first_tasks(tasks));
      EXPECT_EQ(job.tasks_started(), tasks);
      EXPECT_EQ(job.warnings.take(), "");
    }
  }
}

TEST(Dealer, DealsInTheGivenOrder) {
  FakeJob job(1);
  job.deal({5, 3, 8});
  EXPECT_THAT(job.ranks[0].started, ElementsAre(5, 3, 8));
}

TEST(Dealer, GivesAFasterRankMoreTasks) {
  FakeJob job(2);
  job.ranks[1].task_seconds = 0.25;
  job.deal(first_tasks(50));
  EXPECT_NEAR(job.ranks[1].started.size(), 40, 1);
}

TEST(Dealer, DealsNothingUntilEveryRankHasMadeItsWork) {
  FakeJob job(3);
  job.ranks[2].briefing_seconds = 4;
  job.clock.at(4, [&] { EXPECT_EQ(job.tasks_started(), 0); });
  job.deal(first_tasks(3));
  EXPECT_NEAR(job.clock.now(), 5, kSlack);
  EXPECT_EQ(job.warnings.take(), "");
}

TEST(Dealer, SaysOnceWhichRankItHasLongBeenWaitingFor) {
  FakeJob job(3);
  job.ranks[2].briefing_seconds = 30;
  job.deal(first_tasks(3));
  EXPECT_EQ(job.warnings.take(), "Waiting for rank 2 on node2 to find the job's files.\n");
}

TEST(Dealer, EndsWithNothingDoneIfARankRefuses) {
  FakeJob job(3);
  job.ranks[2].briefing_seconds = 4;
  job.ranks[2].on_briefing = [] { throw InputError("no such folder"); };
  EXPECT_EQ(error_of<TypedError<FromRank>>([&] { job.deal(first_tasks(9)); }),
            "rank 2 on node2: no such folder");
  EXPECT_EQ(job.tasks_started(), 0);
}

TEST(Dealer, BeginsWithoutARankThatIsSilentFromTheStart) {
  FakeJob job(3);
  job.ranks[1].frozen = true;
  job.deal(first_tasks(4));
  EXPECT_EQ(job.reported, first_tasks(4));
  EXPECT_NEAR(job.clock.now(), 12, kSlack);
  EXPECT_THAT(job.warnings.take(), ::testing::EndsWith(kRank1IsSilent));
}

TEST(Dealer, DealsToALateRankOnlyOnceItHasMadeItsWork) {
  FakeJob job(2);
  job.freeze(1, 0, 12);
  job.ranks[1].briefing_seconds = 3;
  job.clock.at(14, [&] { EXPECT_EQ(job.ranks[1].runner.held(), 1); });
  job.deal(first_tasks(20));
  EXPECT_EQ(job.reported, first_tasks(20));
  EXPECT_GT(job.ranks[1].started.size(), 5);
}

TEST(Dealer, GivesTheOtherRanksASpareWhileManyTasksAreLeft) {
  FakeJob job(3);
  EXPECT_THAT(first_deal(job, 20), ElementsAre(1, 2, 2));
}

TEST(Dealer, GivesTheLeaderASpareIfResultsHaveACommit) {
  FakeJob job(3);
  job.commits = true;
  EXPECT_THAT(first_deal(job, 20), ElementsAre(2, 2, 2));
}

TEST(Dealer, GivesNoSpareWhenFewTasksAreLeft) {
  FakeJob job(3);
  EXPECT_THAT(first_deal(job, 7), ElementsAre(1, 1, 1));
}

TEST(Dealer, GivesEveryRankATaskBeforeAnyASpare) {
  FakeJob job(3);
  job.commits = true;
  job.deal(first_tasks(20));
  for (int rank = 0; rank < 3; ++rank) EXPECT_EQ(job.ranks[rank].started.at(0), 100 + rank);
}

TEST(Dealer, DealsASilentRanksTaskAndSpareAgainBeforeNewTasks) {
  FakeJob job(2);
  job.freeze(1, 0.5);
  job.deal(first_tasks(20));
  EXPECT_EQ(job.reported, first_tasks(20));
  EXPECT_THAT(job.ranks[1].started, ElementsAre(101));
  const Tasks& own = job.ranks[0].started;
  ASSERT_EQ(own.size(), 20);
  EXPECT_THAT(Tasks(own.begin() + 10, own.begin() + 14), ElementsAre(112, 101, 102, 113));
  EXPECT_EQ(job.warnings.take(), kRank1IsSilent);
}

TEST(Dealer, DealsASilentRanksTaskToOnlyOneOther) {
  FakeJob job(4);
  job.freeze(1, 0.5);
  job.deal(first_tasks(4));
  EXPECT_EQ(job.reported, first_tasks(4));
  EXPECT_EQ(job.tasks_started(), 5);
}

TEST(Dealer, GivesNoTaskToASilentRankThatHoldsNone) {
  FakeJob job(3);
  job.ranks[0].task_seconds = 20;
  job.ranks[2].task_seconds = 20;
  job.freeze(1, 2);
  job.freeze(2, 5);
  job.deal(first_tasks(3));
  EXPECT_THAT(job.ranks[0].started, ElementsAre(100, 102));
}

TEST(Dealer, CountsTheFirstOfTwoAnswers) {
  // The leader takes over task 101 after 10 s, and finishes it after 14 s.
  for (const auto& [back_at, first] : {std::pair(12, 1), std::pair(16, 0)}) {
    FakeJob job(3);
    job.ranks[0].task_seconds = 4;
    job.ranks[2].task_seconds = 20;
    job.freeze(1, 0.5, back_at);
    job.deal(first_tasks(3));
    EXPECT_THAT(job.ranks[0].started, ElementsAre(100, 101));
    EXPECT_EQ(job.reported, first_tasks(3));
    EXPECT_EQ(job.reporter[101], first);
  }
}

TEST(Dealer, DoesNotDealATaskAgainWhoseAnswerHasComeMeanwhile) {
  FakeJob job(2);
  job.ranks[0].task_seconds = 20;
  job.freeze(1, 0.5, 12);
  job.deal(first_tasks(2));
  EXPECT_EQ(job.warnings.take(), kRank1IsSilent + kRank1IsBack);
  EXPECT_EQ(job.tasks_started(), 2);
}

TEST(Dealer, IgnoresTheFailureOfATaskThatAnotherRankHasDone) {
  FakeJob job(3);
  job.ranks[1].on_task = [] { throw Error("no room"); };
  job.ranks[2].task_seconds = 20;
  job.freeze(1, 0.5, 16);
  job.deal(first_tasks(3));
  EXPECT_EQ(job.reported, first_tasks(3));
  EXPECT_EQ(job.warnings.take(), kRank1IsSilent + kRank1IsBack);
}

TEST(Dealer, UsesARankThatAnswersAgainAndSurvivesItsSecondSilence) {
  FakeJob job(2);
  job.freeze(1, 0.5, 12);
  job.freeze(1, 18);
  job.deal(first_tasks(40));
  EXPECT_EQ(job.reported, first_tasks(40));
  EXPECT_GT(job.ranks[1].started.size(), 5);
  EXPECT_EQ(job.warnings.take(), kRank1IsSilent + kRank1IsBack + kRank1IsSilent);
}

TEST(Dealer, DoesNotTakeALateAnswerForOneOfTheNextRound) {
  FakeJob job(2);
  job.freeze(1, 0.5, 14);
  job.deal(first_tasks(2));
  job.deal(first_tasks(20));
  EXPECT_EQ(job.reported, first_tasks(20));
  EXPECT_GT(job.ranks[1].started.size(), 5);
}

TEST(Dealer, DoesNotTakeASlowTaskForSilence) {
  FakeJob job(2);
  job.ranks[1].task_seconds = 100;
  job.deal(first_tasks(2));
  EXPECT_EQ(job.reporter[101], 1);
  EXPECT_EQ(job.warnings.take(), "");
}

TEST(Dealer, TakesOverATaskThatNoLongerChecksTheStopFlag) {
  FakeJob job(2);
  job.ranks[0].task_seconds = 5;
  job.ranks[1].task_seconds = 100;
  job.ranks[1].runner.checks_stop = false;
  job.clock.at(55, [&] { EXPECT_EQ(job.warnings.take(), ""); });
  job.deal(first_tasks(2));
  EXPECT_EQ(job.reporter[101], 0);
  EXPECT_EQ(job.warnings.take(), kRank1IsSilent);
  // The leader has sent nothing for 14 s, but only because it is waiting for rank 1's pong.
  EXPECT_FALSE(job.ranks[1].server->leader_is_silent());
}

TEST(Dealer, BlamesNobodyAfterTheJobWasSuspended) {
  FakeJob job(3);
  job.freeze(1, 0.5, 102);
  job.clock.at(0.75, [&] { job.clock.suspend(100); });
  job.clock.at(101, [&] { EXPECT_FALSE(job.ranks[1].server->leader_is_silent()); });
  job.deal(first_tasks(9));
  EXPECT_EQ(job.tasks_started(), 9);
  EXPECT_EQ(job.warnings.take(), "");
}

TEST(Dealer, StopsEveryRankAfterAFailureAndNamesTheRankThatFailed) {
  for (const int failing : {0, 1, 2}) {
    FakeJob job(3);
    for (FakeRank& rank : job.ranks) rank.task_seconds = 100;
    job.ranks[failing].task_seconds = 1;
    job.ranks[failing].on_task = [] { throw Error("no room"); };
    EXPECT_EQ((error_of<TypedError<FromRank, Error>>([&] { job.deal(first_tasks(3)); })),
              job.roster->name(failing) + ": no room");
    EXPECT_NEAR(job.clock.now(), 1, kSlack);
    EXPECT_THAT(job.reported, IsEmpty());
    for (const FakeRank& rank : job.ranks) EXPECT_TRUE(rank.runner.idle());
  }
}

TEST(Dealer, ThrowsTheFirstOfTwoFailures) {
  FakeJob job(2);
  job.ranks[0].task_seconds = 2;
  job.ranks[0].runner.checks_stop = false;
  job.ranks[0].on_task = [] { throw Error("second"); };
  job.ranks[1].on_task = [] { throw Error("first"); };
  EXPECT_EQ(error_of<Error>([&] { job.deal(first_tasks(2)); }), "rank 1 on node1: first");
}

TEST(Dealer, ThrowsACallbacksErrorOnlyWhenItsOwnTaskHasEnded) {
  for (const auto callback : {&FakeJob::on_report, &FakeJob::on_tick}) {
    FakeJob job(2);
    job.ranks[0].task_seconds = 2;
    job.ranks[0].runner.checks_stop = false;
    job.*callback = [&] {
      if (job.clock.now() >= 1) throw Error("the log is full");
    };
    EXPECT_EQ(error_of<Error>([&] { job.deal(first_tasks(20)); }), "the log is full");
    EXPECT_NEAR(job.clock.now(), 2, kSlack);
  }
}

TEST(Dealer, StopsEveryRankWhenAnyIsToldToStop) {
  for (const int told : {0, 1, 2}) {
    FakeJob job(3);
    job.clock.at(1.5, [&] { job.ranks[told].stop.raise(); });
    EXPECT_THROW(job.deal(first_tasks(20)), Stopped);
    EXPECT_NEAR(job.clock.now(), 1.5, kSlack);
    EXPECT_EQ(job.reported, first_tasks(3));
    for (const FakeRank& rank : job.ranks) EXPECT_TRUE(rank.stop.raised() && rank.runner.idle());
  }
}

TEST(Dealer, DealsNothingAfterAStop) {
  FakeJob job(1);
  job.clock.at(1.5, [&] { job.ranks[0].stop.raise(); });
  EXPECT_THROW(job.deal(first_tasks(20)), Stopped);
  EXPECT_EQ(job.ranks[0].runner.added, 2);
}

TEST(Dealer, StopsWhenARankWithoutATaskIsToldToStop) {
  FakeJob job(2);
  job.clock.at(0.5, [&] { job.ranks[1].stop.raise(); });
  EXPECT_THROW(job.deal(first_tasks(1)), Stopped);
}

TEST(Dealer, StopsWhenATaskThrowsStopped) {
  FakeJob job(2);
  job.ranks[1].on_task = [] { throw Stopped(); };
  EXPECT_THROW(job.deal(first_tasks(20)), Stopped);
  EXPECT_NEAR(job.clock.now(), 1, kSlack);
}

TEST(Dealer, EndsAsUsualIfTheLastTasksFinishAfterAStop) {
  FakeJob job(2);
  for (FakeRank& rank : job.ranks) rank.runner.checks_stop = false;
  job.ranks[1].task_seconds = 2;
  job.clock.at(0.5, [&] { job.ranks[0].stop.raise(); });
  job.deal(first_tasks(2));
  EXPECT_EQ(job.reported, first_tasks(2));
}

TEST(Dealer, WaitsOnlyBrieflyForASilentRankAfterAStop) {
  FakeJob job(3, 3600);
  job.freeze(2, 0.5);
  job.clock.at(2, [&] { job.ranks[0].stop.raise(); });
  EXPECT_THROW(job.deal(first_tasks(20)), Stopped);
  EXPECT_NEAR(job.clock.now(), 2 + Roster::kStopSeconds, kSlack);
  EXPECT_THAT(job.warnings.take(), ::testing::HasSubstr("rank 2 on node2 has not answered"));
}

TEST(Dealer, FallsSilentIfItsOwnTaskIgnoresAStop) {
  FakeJob job(2);
  job.ranks[0].task_seconds = 40;
  job.ranks[0].runner.checks_stop = false;
  job.clock.at(20, [&] { job.ranks[0].stop.raise(); });
  double noticed_at = 0;
  job.on_tick = [&] {
    if (job.ranks[1].server->leader_is_silent() && noticed_at == 0) noticed_at = job.clock.now();
  };
  EXPECT_THROW(job.deal(first_tasks(100)), Stopped);
  // The last ping may go out up to an eighth of the patience before the leader gives up.
  EXPECT_NEAR(noticed_at, 20 + Roster::kStopSeconds + FakeJob::kPatience, 1.5);
}

TEST(Dealer, AddsUpTheBusyTimeOfEachRank) {
  FakeJob job(3);
  job.ranks[0].task_seconds = 2;
  job.ranks[1].task_seconds = 3;
  job.ranks[2].briefing_seconds = 4;
  job.deal(first_tasks(3));
  job.deal(first_tasks(3));
  const std::vector<Member>& members = job.roster->members();
  EXPECT_EQ(members[0].busy_seconds, 4);
  EXPECT_EQ(members[1].busy_seconds, 6);
  EXPECT_EQ(members[2].busy_seconds, 10);
}

TEST(Dealer, TicksAfterEachReportAndWhileItWaits) {
  FakeJob job(3);
  bool tick_is_due = false;
  double last_tick = 0;
  double longest_gap = 0;
  job.on_report = [&] { EXPECT_FALSE(std::exchange(tick_is_due, true)); };
  job.on_tick = [&] {
    tick_is_due = false;
    const double now = job.clock.now();
    longest_gap = std::max(longest_gap, now - std::exchange(last_tick, now));
  };
  job.deal(first_tasks(9));
  EXPECT_FALSE(tick_is_due);
  EXPECT_LT(longest_gap, 0.1);
}

TEST(Dealer, ReportsEachTaskOnceWhateverTheDelaysAndSilences) {
  int with_repeats = 0;
  int with_returns = 0;
  EXPECT_TRUE(rc::check([&] {
    const auto seconds = [](int most_tenths) { return random_int(0, most_tenths) / 10.0; };
    FakeJob job(random_int(1, 5), 0.5);
    job.commits = random_int(0, 1) == 1;
    std::mt19937 random(random_int(0, 1'000'000));
    const double longest_delay = seconds(4);
    job.network.delay = [&] { return longest_delay * static_cast<double>(random() % 101) / 100; };
    for (FakeRank& rank : job.ranks) {
      rank.briefing_seconds = seconds(5);
      rank.task_seconds = seconds(4);
      for (int left = rank.number == 0 ? 0 : random_int(0, 3); left > 0; --left) {
        const double from = seconds(40);
        job.freeze(rank.number, from, from + (random_int(0, 4) == 0 ? 1e9 : seconds(20)));
      }
    }
    job.clock.at(seconds(40), [&job, length = seconds(20)] { job.clock.suspend(length); });
    std::size_t total = 0;
    for (int round = 0; round < 2; ++round) {
      const Tasks tasks = first_tasks(random_int(1, 20));
      job.deal(tasks);
      RC_ASSERT(job.reported == tasks);
      total += tasks.size();
    }
    with_repeats += job.tasks_started() > total ? 1 : 0;
    with_returns += job.warnings.take().find("answers again") != std::string::npos ? 1 : 0;
  }));
  EXPECT_GT(with_repeats, 5);
  EXPECT_GT(with_returns, 5);
}

}  // namespace
}  // namespace jouseki::cluster
