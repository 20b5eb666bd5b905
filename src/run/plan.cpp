#include "run/plan.h"

#include <algorithm>
#include <array>

#include "jouseki/error.h"
#include "result/format.h"

namespace jouseki::run {
namespace {

constexpr std::array<std::string_view, 3> kProductNames = {"counts", "positions", "scores"};

}  // namespace

std::string name_of(Product product) {
  return std::string(kProductNames[static_cast<int>(product)]);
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
      .split = fields.number("format") == result::kSplitFormat};
  for (const Ending& ending : plan.rule.endings()) {
    const std::string moves = std::to_string(ending.moves());
    plan.depths.push_back({static_cast<int>(fields.number("prefix-depth-" + moves)),
                           static_cast<int>(fields.number("walk-depth-" + moves))});
  }
  if (plan.product == Product::scores) {
    plan.engine = {fields.text("engine"), fields.text("engine-folder")};
    if (fields.has("nodes")) plan.engine->nodes = fields.number("nodes");
    if (fields.has("turn-ms")) plan.engine->turn_ms = fields.number("turn-ms");
  }
  if (plan.fingerprint() != fields.checksum()) refuse();  // It has fields that we do not know.
  return plan;
}

Fields Plan::save() const {
  Fields fields;
  fields.set("format", split ? result::kSplitFormat : result::kOneFileFormat);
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
  }
  if (engine) {
    fields.set("engine", engine->command);
    fields.set("engine-folder", engine->folder);
    if (engine->nodes) fields.set("nodes", *engine->nodes);
    if (engine->turn_ms) fields.set("turn-ms", *engine->turn_ms);
  }
  return fields;
}

}  // namespace jouseki::run
