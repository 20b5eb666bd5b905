#include "base/progress.h"

#include <gtest/gtest.h>

namespace jouseki {
namespace {

TEST(Pace, KeepsItsEstimateBetweenStepsAndGivesNoneWhenTheyStop) {
  Pace pace;
  EXPECT_EQ(pace.seconds_left(5, 100), std::nullopt);
  for (int second = 1; second <= 10; ++second) pace.record(second);
  EXPECT_EQ(pace.seconds_left(10, 90), 90);
  EXPECT_EQ(pace.seconds_left(12, 90), 90);
  EXPECT_EQ(pace.seconds_left(14, 90), std::nullopt);
  EXPECT_EQ(pace.seconds_left(12.5, 1), std::nullopt);
}

TEST(Pace, AllowsForRanksThatFinishInWaves) {
  Pace pace;
  for (int step = 0; step < 64; ++step) pace.record(60);
  EXPECT_EQ(pace.seconds_left(119, 640), 600);
}

}  // namespace
}  // namespace jouseki
