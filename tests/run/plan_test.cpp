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

// Counts into the folder's shards.
Shards count_all(const RunFolder& folder, const Plan& plan) {
  folder.make_shard_folder();
  Shards shards(folder, plan, Product::counts);
  CountStage stage(plan);
  for (std::uint64_t task = 0; task < shards.size(); ++task) {
    ShardWriter writer(shards.id(task), false);
    writer.publish(stage.compute(task, writer, kNeverStop));
  }
  return shards;
}

// A sound shard that has these counts, for a plan of one counting task.
void forge_counts(const RunFolder& folder, const Plan& plan, std::array<std::uint64_t, 2> counts) {
  folder.make_shard_folder();
  ShardWriter writer(Shards(folder, plan, Product::counts).id(0), false);
  writer.add(bytes_of(std::span<const std::uint64_t>(counts)));
  writer.publish(counts[0] + counts[1]);
}

void assemble_counts(const RunFolder& folder, const Plan& plan) {
  const Shards shards(folder, plan, Product::counts);
  CountStage stage(plan);
  result::Writer result(folder.result(), plan.rule, {});
  stage.begin_assembly(result, folder, kNeverStop);
  for (std::uint64_t task = 0; task < shards.size(); ++task) {
    ShardReader shard = shards.open(task);
    stage.assemble(task, shard, result, kNeverStop);
  }
  stage.end_assembly(result);
}

RC_GTEST_PROP(Plan, CoversEveryPrefixOnceHoweverManyTasksItHas, ()) {
  RunOptions options = options_for(random_rule(10'000'000), Product::counts);
  options.tasks = random_int(1, 20);
  options.prefix_depth = random_int(0, options.rule->moves() - 1);
  const Scratch scratch;
  const RunFolder folder(scratch.path());
  const Plan plan = admit(folder, options, true).value();
  const Shards shards = count_all(folder, plan);
  std::uint64_t variants = 0;
  for (std::uint64_t task = 0; task < shards.size(); ++task)
    variants += shards.open(task).variants();
  RC_ASSERT(variants == count_variants(*options.rule));
  assemble_counts(folder, plan);
}

TEST(Plan, RefusesCountsThatDisagreeWithTheClosedForm) {
  RunOptions options = options_for(Rule::parse("1,3,5"), Product::counts);
  options.tasks = 1;
  const Plan plan = make_plan(options);
  const Scratch scratch;
  const RunFolder folder(scratch.path());
  forge_counts(folder, plan, {14, 13});
  EXPECT_TRUE(
      error_of<Error>([&] {
        assemble_counts(folder, plan);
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
