#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "jouseki/count.h"
#include "run/admission.h"
#include "run/planning.h"
#include "run/stages/count_stage.h"
#include "support/expect.h"
#include "support/random.h"

namespace jouseki::run {
namespace {

using namespace testing;

RunOptions options_for(const Rule& rule, Product product) {
  RunOptions options;
  options.rule = rule;
  options.product = product;
  return options;
}

PrefixCounts count_all(const Plan& plan, CountStage& stage) {
  const Scratch folder;
  const RunFolder run(folder.path());
  run.make_shard_folder();
  const Shards shards(run, plan, Product::counts);
  for (std::uint64_t task = 0; task < shards.size(); ++task) {
    ShardWriter writer(shards.id(task), false);
    writer.publish(stage.compute(task, writer, kNeverStop));
  }
  return stage.collect(shards, kNeverStop);
}

RC_GTEST_PROP(Plan, CoversEveryPrefixOnceHoweverManyTasksItHas, ()) {
  RunOptions options = options_for(random_rule(10'000'000), Product::counts);
  options.tasks = random_int(1, 20);
  options.prefix_depth = random_int(0, options.rule->moves() - 1);
  const Scratch folder;
  const Plan plan = admit(RunFolder(folder.path()), options, true).value();
  CountStage stage(plan);
  std::uint64_t variants = 0;
  for (const rows::RowIndex& index : stage.indexes(count_all(plan, stage)))
    variants += index.rows();
  RC_ASSERT(variants == count_variants(*options.rule));
}

TEST(Plan, RefusesCountsThatDisagreeWithTheClosedForm) {
  const Plan plan = make_plan(options_for(Rule::parse("1,3,5"), Product::counts));
  CountStage stage(plan);
  PrefixCounts counts = count_all(plan, stage);
  ++counts[0][0];
  EXPECT_TRUE(
      error_of<Error>([&] {
        stage.indexes(counts);
      }).starts_with("the walk found 27 variants of (1,3,5), but the closed form gives 26"));
}

// The fingerprint is the one that release 1.0 gave this plan, and that its shards bear.
TEST(Plan, IsSavedInTheBytesOfFormat1) {
  RunOptions options = options_for(Rule::parse("1,3,5:0,2"), Product::scores);
  options.engine = {"/bin/sh", "/", 100};
  const Plan plan = make_plan(options);
  EXPECT_EQ(plan.fingerprint(), 0xd465911e03605942U);
  EXPECT_EQ(Plan::load(plan.save()).fingerprint(), plan.fingerprint());
}

TEST(Plan, WithAFieldOfALaterVersionIsRefused) {
  Fields fields = make_plan(options_for(Rule::parse("1,3,5"), Product::counts)).save();
  fields.set("colour", "blue");
  EXPECT_TRUE(error_of([&] { Plan::load(fields); }).starts_with("a later version"));
}

TEST(Plan, KeepsEvenTheLargestRunToAFewThousandFiles) {
  const Rule rule = Rule::parse("15,15,15,15,15,15,15,15");
  EXPECT_EQ(make_plan(options_for(rule, Product::counts)).tasks, 4096U);
}

}  // namespace
}  // namespace jouseki::run
