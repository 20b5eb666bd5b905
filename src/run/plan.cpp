#include "run/plan.h"

#include <numeric>
#include <utility>

#include "jouseki/count.h"
#include "jouseki/error.h"
#include "run/old_formats.h"

namespace jouseki::run {
namespace {

// A later version may have other rules, so its format is refused before its rule is read.
Rule rule_in(const Fields& saved) {
  if (saved.number("format") > Plan::kFormat) refuse_later_plan();
  return Rule::parse(saved.text("rule"), Board(static_cast<int>(saved.number("board"))));
}

Properties properties_in(const std::string& saved) {
  try {
    return parse_properties(saved);
  } catch (const InputError&) {
    refuse_later_plan();
  }
}

}  // namespace

Plan::Plan(Fields saved)
    : rule(rule_in(saved)),
      settings(upgrade_plan(saved)),
      saved_(std::move(saved)),
      fingerprint_(saved_.checksum()) {
  for (const char* name : {"format", "rule", "board"}) settings.erase(name);
  product = settings.take_text("product");
  if (product == kCounts && settings.has("by")) by = properties_in(settings.take_text("by"));
  tasks = settings.take_number("tasks");
  chunk_rows = settings.take_number("chunk-rows");
  split = settings.take_number("split") != 0;
  if (settings.has("selection")) selection = settings.take_text("selection");
  for (const Ending& ending : rule.endings()) {
    const std::string moves = std::to_string(ending.moves());
    depths.push_back({static_cast<int>(settings.take_number("prefix-depth-" + moves)),
                      static_cast<int>(settings.take_number("walk-depth-" + moves))});
    counts.push_back(selection ? settings.take_number("selected-" + moves)
                               : count(ending).variants);
  }
  if (needs_only_the_walk() && (selection || !settings.empty())) refuse_later_plan();
}

std::uint64_t Plan::variants() const {
  return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
}

void refuse_later_plan() {
  throw InputError("a later version of jouseki began this run; use that version to go on");
}

}  // namespace jouseki::run
