#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "base/folder.h"
#include "jouseki/count.h"
#include "jouseki/result.h"
#include "result/reader.h"
#include "rows/row_index.h"
#include "run/admission.h"
#include "run/checkpoint/shard.h"
#include "run/planner.h"
#include "support/expect.h"
#include "support/random.h"

namespace jouseki::run {
namespace {

using namespace testing;

Request options_for(const Rule& rule, const char* product) {
  Request options;
  options.rule = rule;
  options.product = product;
  options.force = true;
  return options;
}

// A sound shard that has these counts, for a plan of one counting task.
void forge_counts(const Product& product, std::array<std::uint64_t, 2> counts) {
  make_folder(product.files().folder);
  ShardWriter writer({product.files().path(0), product.plan().fingerprint()}, false);
  writer.add(bytes_of(std::span<const std::uint64_t>(counts)));
  writer.publish(counts[0] + counts[1]);
}

// Does every task, and returns the variants that their files have.
std::uint64_t compute_all(Product& product) {
  make_folder(product.files().folder);
  std::uint64_t variants = 0;
  for (std::uint64_t task = 0; task < product.files().tasks; ++task) {
    if (const auto commit = product.compute(task, kNeverStop)) commit();
    variants += product.check(task, CheckLevel::data, kNeverStop);
  }
  return variants;
}

void write_result(Product& product) {
  product.write_result(kNeverStop, [] {});
}

RC_GTEST_PROP(Plan, CoversEveryPrefixOnceHoweverManyTasksItHas, ()) {
  Request options = options_for(random_rule(10'000'000), kCounts);
  options.tasks = random_int(1, 20);
  options.prefix_depth = random_int(0, options.rule->moves() - 1);
  const Scratch scratch;
  const RunFolder folder(scratch.path());
  const auto product = admit(folder, options, Planner());
  RC_ASSERT(compute_all(*product) == count_variants(*options.rule));
  write_result(*product);
}

RC_GTEST_PROP(Plan, ThatIsSplitStoresEveryRowOnceHoweverManyTasksItHas, ()) {
  Request options = options_for(random_rule(200'000), kPositions);
  options.tasks = random_int(1, 8);
  options.split = true;
  const Scratch scratch;
  const RunFolder folder(scratch.path());
  const auto product = admit(folder, options, Planner());
  RC_ASSERT(compute_all(*product) == count_variants(*options.rule));
  write_result(*product);

  const result::Reader result(folder.path());
  for (const Ending& ending : options.rule->endings()) {
    const rows::RowIndex index(ending);
    const std::uint64_t first = random_below(index.rows());
    std::vector<Point> walked((index.rows() - first) * ending.moves());
    std::vector<Point> stored(walked.size());
    index.read(first, walked);
    result.read_positions(ending.moves(), first, stored);
    RC_ASSERT(stored == walked);
  }
  RC_ASSERT(!admit(folder, options, Planner()));
}

TEST(Plan, ThatIsSplitGivesTheLibraryNoResultWithoutAllItsSegments) {
  Request options = options_for(Rule::parse("1,3,5"), kPositions);
  options.tasks = 2;
  options.split = true;
  const Scratch scratch;
  const RunFolder folder(scratch.path());
  const auto product = admit(folder, options, Planner());
  compute_all(*product);
  write_result(*product);
  EXPECT_EQ(Result(folder.path()).variants(3), 26U);
  try_remove(product->files().path(1));
  const std::string error = error_of<Error>([&] { return Result(folder.path()); });
  EXPECT_NE(error.find("000001.h5 is missing"), error.npos);
}

TEST(Plan, RefusesCountsThatDisagreeWithTheClosedForm) {
  Request options = options_for(Rule::parse("1,3,5"), kCounts);
  options.tasks = 1;
  const Plan plan = Planner().new_plan(options);
  const Scratch scratch;
  const RunFolder folder(scratch.path());
  const auto product = Planner().product(folder, plan);
  forge_counts(*product, {14, 13});
  EXPECT_TRUE(error_of<Error>([&] {
                write_result(*product);
              }).starts_with("the walk has 27 variants of 3 moves, but the closed form gives 26"));
}

TEST(Plan, OfAnEarlierReleaseKeepsItsFingerprint) {
  const Plan plan = RunFolder(JOUSEKI_STORED "/format-2/positions").plan().value();
  EXPECT_EQ(plan.fingerprint(), 0x8639f021c935f4a8U);
  EXPECT_TRUE(plan.split);
  EXPECT_TRUE(plan.settings.empty());
}

TEST(Plan, OfAnUnknownProductIsRefused) {
  Fields fields = Planner().new_plan(options_for(Rule::parse("1,3,5"), kCounts)).saved();
  fields.set("product", "pictures");
  EXPECT_TRUE(error_of([&] {
                Planner().product(RunFolder("run"), Plan(fields));
              }).starts_with("a later version"));
}

TEST(Plan, WithAFieldOfALaterVersionIsRefused) {
  Fields fields = Planner().new_plan(options_for(Rule::parse("1,3,5"), kCounts)).saved();
  fields.set("colour", "blue");
  EXPECT_TRUE(error_of([&] { return Plan(fields); }).starts_with("a later version"));
}

TEST(Plan, KeepsEvenTheLargestRunToAFewThousandFiles) {
  const Rule rule = Rule::parse("15,15,15,15,15,15,15,15");
  EXPECT_EQ(Planner().new_plan(options_for(rule, kCounts)).tasks, 4096U);
}

TEST(Plan, HasSeveralTasksForEachWorkerAndChangesOnlyWhereItMust) {
  const auto plan_for_job = [](std::uint64_t workers) {
    Request options = options_for(Rule::parse("free-renju"), kPositions);
    options.fit_to(workers, 1);
    return Planner().new_plan(options);
  };
  EXPECT_EQ(plan_for_job(8).fingerprint(), plan_for_job(1).fingerprint());
  EXPECT_EQ(plan_for_job(9).tasks, 64U);
  EXPECT_EQ(plan_for_job(36).tasks, 256U);
  EXPECT_EQ(plan_for_job(kMaxTasks).tasks, kMaxTasks);
}

TEST(Plan, ThatIsSplitHasFewSegmentsUpToSevenFreeMoves) {
  const auto tasks = [](const char* rule) {
    Request options = options_for(Rule::parse(rule), kPositions);
    options.split = true;
    return Planner().new_plan(options).tasks;
  };
  EXPECT_EQ(tasks("free-renju"), 32U);
  EXPECT_EQ(tasks("15,15,15,15,15,15,15"), 512U);
  EXPECT_EQ(tasks("15,15,15,15,15,15,15,15"), 18'289U);
}

}  // namespace
}  // namespace jouseki::run
