#include "run/plan.h"

#include <algorithm>
#include <array>

#include "jouseki/count.h"
#include "jouseki/error.h"
#include "result/format.h"
#include "result/old_formats.h"

namespace jouseki::run {
namespace {

constexpr std::array<std::string_view, 3> kProductNames = {"counts", "positions", "scores"};

}  // namespace

std::string name_of(Product product) {
  return std::string(kProductNames[static_cast<int>(product)]);
}

std::vector<std::uint64_t> Plan::counts() const {
  if (selection) return selection->counts;
  std::vector<std::uint64_t> all;
  for (const Ending& ending : rule.endings()) all.push_back(count(ending).variants);
  return all;
}

std::uint64_t Plan::variants() const {
  return selection ? selection->variants() : count_variants(rule);
}

Plan Plan::load(const Fields& fields) {
  const auto refuse = [] {
    throw InputError("a later version of jouseki began this run; use that version to go on");
  };
  if (fields.number("format") > result::kSplitFormat) refuse();
  const auto* product = std::ranges::find(kProductNames, fields.text("product"));
  if (product == kProductNames.end()) refuse();

  Plan plan{
      .rule = Rule::parse(fields.text("rule"), Board(static_cast<int>(fields.number("board")))),
      .product = static_cast<Product>(product - kProductNames.begin()),
      .count_tasks = fields.number("count-tasks"),
      .tasks = fields.number("tasks"),
      .chunk_rows = fields.number("chunk-rows"),
      .split = fields.number("format") != result::kOneFileFormat,
      .old_segment_names = fields.number("format") == result::kOldSplitFormat};
  if (fields.has("selection")) {
    plan.selection = {fields.text("selection"), {}, fields.number("selection-checksum")};
  }
  for (const Ending& ending : plan.rule.endings()) {
    const std::string moves = std::to_string(ending.moves());
    plan.depths.push_back({static_cast<int>(fields.number("prefix-depth-" + moves)),
                           static_cast<int>(fields.number("walk-depth-" + moves))});
    if (plan.selection) plan.selection->counts.push_back(fields.number("selected-" + moves));
  }
  if (plan.product == Product::scores) {
    plan.engine = {fields.text("engine"), fields.text("engine-folder")};
    if (fields.has("nodes")) plan.engine->nodes = fields.number("nodes");
    if (fields.has("turn-ms")) plan.engine->turn_ms = fields.number("turn-ms");
    if (fields.has("game")) plan.engine->ruleset = scores::ruleset_named(fields.text("game"));
  }
  if (plan.fingerprint() != fields.checksum()) refuse();  // It has fields that we do not know.
  return plan;
}

Fields Plan::save() const {
  Fields fields;
  const int split_format = old_segment_names ? result::kOldSplitFormat : result::kSplitFormat;
  fields.set("format", split ? split_format : result::kOneFileFormat);
  fields.set("rule", rule.to_string());
  fields.set("board", rule.board().size());
  fields.set("product", name_of(product));
  fields.set("count-tasks", count_tasks);
  fields.set("tasks", tasks);
  fields.set("chunk-rows", chunk_rows);
  for (std::size_t i = 0; i < depths.size(); ++i) {
    const std::string moves = std::to_string(rule.endings()[i].moves());
    fields.set("prefix-depth-" + moves, depths[i].stored);
    fields.set("walk-depth-" + moves, depths[i].walked);
    if (selection) fields.set("selected-" + moves, selection->counts[i]);
  }
  if (selection) {
    fields.set("selection", selection->description);
    fields.set("selection-checksum", selection->checksum);
  }
  if (engine) {
    fields.set("engine", engine->command);
    fields.set("engine-folder", engine->folder);
    if (engine->nodes) fields.set("nodes", *engine->nodes);
    if (engine->turn_ms) fields.set("turn-ms", *engine->turn_ms);
    if (engine->ruleset) fields.set("game", std::string(name_of(*engine->ruleset)));
  }
  return fields;
}

}  // namespace jouseki::run
