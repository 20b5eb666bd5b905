#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "jouseki/count.h"
#include "support/naive.h"
#include "support/random.h"

namespace jouseki::counting {
namespace {

using namespace testing;

RC_GTEST_PROP(ClosedForm, GivesAllFourCountsOfTheNaiveEnumerator, ()) {
  const Ending ending = random_ending(20'000);
  RC_ASSERT(count(ending) == naive_enumerate(ending).counts);
}

TEST(ClosedForm, AddsUpARulesEndings) {
  EXPECT_EQ(count_variants(Rule::parse("free-renju-single")), 5'822'832'092U);
}

}  // namespace
}  // namespace jouseki::counting
