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
#include "run/product.h"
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

// A sound shard that has these counts, for a plan of one counting task.
void forge_counts(const Storage& storage, const Plan& plan, std::array<std::uint64_t, 2> counts) {
  make_folder(storage.files().folder);
  ShardWriter writer({storage.files().path(0), plan.fingerprint()}, false);
  writer.add(bytes_of(std::span<const std::uint64_t>(counts)));
  writer.publish(counts[0] + counts[1]);
}

// Does every task, and returns the variants that their files have.
std::uint64_t compute_all(Storage& storage) {
  make_folder(storage.files().folder);
  std::uint64_t variants = 0;
  for (std::uint64_t task = 0; task < storage.files().tasks; ++task) {
    if (const auto commit = storage.compute(task, kNeverStop)) commit();
    variants += storage.check(task, Scrutiny::whole, kNeverStop);
  }
  return variants;
}

void write_result(Storage& storage) {
  storage.write_result(kNeverStop, [](bool) {});
}

RC_GTEST_PROP(Plan, CoversEveryPrefixOnceHoweverManyTasksItHas, ()) {
  RunOptions options = options_for(random_rule(10'000'000), Product::counts);
  options.tasks = random_int(1, 20);
  options.prefix_depth = random_int(0, options.rule->moves() - 1);
  const Scratch scratch;
  const RunFolder folder(scratch.path());
  const Plan plan = admit(folder, options, true).value();
  const auto storage = make_storage(folder, plan);
  RC_ASSERT(compute_all(*storage) == count_variants(*options.rule));
  write_result(*storage);
}

RC_GTEST_PROP(Plan, ThatIsSplitStoresEveryRowOnceHoweverManyTasksItHas, ()) {
  RunOptions options = options_for(random_rule(200'000), Product::positions);
  options.tasks = random_int(1, 8);
  options.split = true;
  const Scratch scratch;
  const RunFolder folder(scratch.path());
  const auto storage = make_storage(folder, admit(folder, options, true).value());
  RC_ASSERT(compute_all(*storage) == count_variants(*options.rule));
  write_result(*storage);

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
  RC_ASSERT(!admit(folder, options, false));
}

TEST(Plan, ThatIsSplitGivesTheLibraryNoResultWithoutAllItsSegments) {
  RunOptions options = options_for(Rule::parse("1,3,5"), Product::positions);
  options.tasks = 2;
  options.split = true;
  const Scratch scratch;
  const RunFolder folder(scratch.path());
  const auto storage = make_storage(folder, admit(folder, options, true).value());
  compute_all(*storage);
  write_result(*storage);
  EXPECT_EQ(Result(folder.path()).variants(3), 26U);
  try_remove(storage->files().path(1));
  const std::string error = error_of<Error>([&] { return Result(folder.path()); });
  EXPECT_NE(error.find("000001.h5 is missing"), error.npos);
}

TEST(Plan, RefusesCountsThatDisagreeWithTheClosedForm) {
  RunOptions options = options_for(Rule::parse("1,3,5"), Product::counts);
  options.tasks = 1;
  const Plan plan = make_plan(options);
  const Scratch scratch;
  const RunFolder folder(scratch.path());
  const auto storage = make_storage(folder, plan);
  forge_counts(*storage, plan, {14, 13});
  EXPECT_TRUE(
      error_of<Error>([&] {
        write_result(*storage);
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

TEST(Plan, ThatIsSplitHasFewSegmentsUpToSevenFreeMoves) {
  const auto tasks = [](const char* rule) {
    RunOptions options = options_for(Rule::parse(rule), Product::positions);
    options.split = true;
    return make_plan(options).tasks;
  };
  EXPECT_EQ(tasks("free-renju"), 32U);
  EXPECT_EQ(tasks("15,15,15,15,15,15,15"), 512U);
  EXPECT_EQ(tasks("15,15,15,15,15,15,15,15"), 18'289U);
}

}  // namespace
}  // namespace jouseki::run
