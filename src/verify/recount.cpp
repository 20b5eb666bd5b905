#include "verify/recount.h"

#include "base/random.h"
#include "run/planner.h"
#include "tally/closed_form.h"
#include "tally/walk.h"

namespace jouseki::verify {
namespace {

std::uint64_t digest(const tally::Tally& tally) {
  std::uint64_t sum = 0;
  tally.for_each([&](int moves, const tally::Values& values, std::uint64_t variants) {
    std::uint64_t row = moves;
    for (const Property property : tally.by()) row = row << 8 | values[property];
    sum += SplitMix64(row).next() * variants;
  });
  return sum;
}

}  // namespace

bool Recount::is_needed(const result::Reader& result) {
  return !result.has_positions() && !std::ranges::all_of(result.tallied(), tally::has_closed_form);
}

Recount::Recount(const result::Reader& result)
    : stored_(result.tally().value()),
      plan_(run::Planner().new_plan(
          {.rule = result.rule(), .product = run::kCounts, .by = stored_.by()})),
      division_(plan_) {}

std::uint64_t Recount::digest_of(std::uint64_t task, const StopFlag& stop) const {
  std::uint64_t sum = 0;
  for (const run::Slice& slice : division_.slices(task)) {
    const Ending& ending = plan_.rule.endings()[slice.ending];
    sum += digest(tally::tally_under(ending, division_.prefixes_in(slice), plan_.by, stop).tally);
  }
  return sum;
}

std::optional<std::string> Recount::problem(std::uint64_t found) const {
  if (found == digest(stored_)) return {};
  return std::string(result::kTallyName) + " is not what a second walk of the rule finds";
}

}  // namespace jouseki::verify
