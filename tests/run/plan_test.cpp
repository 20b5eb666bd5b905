#include "run/plan.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "jouseki/count.h"
#include "run/stages/count_stage.h"
#include "support/expect.h"
#include "support/random.h"

namespace jouseki::run {
namespace {

using namespace testing;

RunOptions wishes_for(const Rule& rule, Product product) {
  RunOptions options;
  options.rule = rule;
  options.product = product;
  return options;
}

PrefixCounts count_all(const Plan& plan, CountStage& stage) {
  const Scratch folder;
  return stage.collect([&](const ShardVisitor& read) {
    for (std::uint64_t task = 0; task < plan.count_tasks(); ++task) {
      const ShardId id{folder / std::to_string(task), plan.fingerprint()};
      ShardWriter writer(id, false);
      writer.publish(stage.compute(task, writer, kNeverStop));
      ShardReader reader(id);
      read(task, reader);
      reader.finish();
    }
  });
}

RC_GTEST_PROP(Plan, CoversEveryPrefixOnceHoweverManyTasksItHas, ()) {
  RunOptions options = wishes_for(random_rule(10'000'000), Product::counts);
  options.tasks = random_int(1, 20);
  options.prefix_depth = random_int(0, options.rule->moves() - 1);
  const Plan plan(*Fields::parse(Plan::make(options).fields().to_string()));
  plan.check(options, "the folder");
  CountStage stage(plan);
  std::uint64_t variants = 0;
  for (const rows::RowIndex& index : stage.indexes(count_all(plan, stage)))
    variants += index.rows();
  RC_ASSERT(variants == count_variants(*options.rule));
}

TEST(Plan, RefusesCountsThatDisagreeWithTheClosedForm) {
  const Plan plan = Plan::make(wishes_for(Rule::parse("1,3,5"), Product::counts));
  CountStage stage(plan);
  PrefixCounts counts = count_all(plan, stage);
  ++counts[0][0];
  EXPECT_TRUE(
      error_of<Error>([&] {
        stage.indexes(counts);
      }).starts_with("the walk found 27 variants of (1,3,5), but the closed form gives 26"));
}

TEST(Plan, KeepsEvenTheLargestRunToAFewThousandFiles) {
  const Rule rule = Rule::parse("15,15,15,15,15,15,15,15");
  EXPECT_EQ(Plan::make(wishes_for(rule, Product::counts)).tasks(), 4096U);
}

}  // namespace
}  // namespace jouseki::run
