#include "run/plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.h"
#include "base/units.h"
#include "enumerate/prefixes.h"
#include "jouseki/count.h"
#include "jouseki/error.h"
#include "result/chunk.h"
#include "rules/squares.h"

namespace jouseki::run {
namespace {

constexpr std::uint64_t kPlanFormat = 1;
constexpr std::array<std::string_view, 3> kProductNames = {"counts", "positions", "scores"};
constexpr std::array<std::string_view, 3> kProductCommands = {
    "'enumerate --counts-only'", "'enumerate' with positions", "'rate'"};

// By default a task takes a core about a third of a second, within these limits on their number.
constexpr std::array<std::uint64_t, 3> kVariantsPerTask = {1ULL << 33, 1ULL << 31, 256};
constexpr std::uint64_t kMinDefaultTasks = 32;
constexpr std::uint64_t kMaxDefaultTasks = 4096;
// Chunks shrink to give a small rule its tasks, but not below this unless --tasks asks for it.
constexpr std::uint64_t kMinDefaultChunk = 4096;

std::size_t index_of(Product product) { return static_cast<std::size_t>(product); }

std::string walk_depth_name(const Ending& ending) {
  return fmt::format("walk-depth-{}", ending.moves());
}

// No fewer than the canonical prefixes of that depth.
std::uint64_t prefixes_at(const Ending& ending, int depth) {
  std::vector<int> sides = rules::sorted_squares(ending);
  sides.resize(depth);
  return depth == 0 ? 1 : count(Ending(sides, ending.board())).variants;
}

// Huge endings need finer prefixes: to keep tasks short, and to find a row quickly.
int default_depth(const Ending& ending, Product product) {
  const double huge = product == Product::counts ? 1e14 : 1e12;
  const bool fine = static_cast<double>(count(ending).variants) > huge;
  return enumerate::deepest_within(ending, fine ? 1'000'000 : enumerate::kUsualPrefixes);
}

void check_depth(const Rule& rule, int depth) {
  if (depth < 0 || depth >= rule.moves()) {
    throw InputError(fmt::format("--prefix-depth must be from 0 to {} for a rule of {}",
                                 rule.moves() - 1, counted(rule.moves(), "move")));
  }
  std::uint64_t prefixes = 0;
  for (const Ending& ending : rule.endings()) {
    prefixes += prefixes_at(ending, std::min(depth, ending.moves() - 1));
  }
  if (prefixes > Plan::kMaxPrefixes) {
    throw InputError(
        fmt::format("--prefix-depth {} gives {} prefixes, and the limit is {}; use a smaller depth",
                    depth, with_commas(prefixes), with_commas(Plan::kMaxPrefixes)));
  }
}

std::uint64_t bands_of(const Rule& rule, std::uint64_t chunk_rows) {
  std::uint64_t bands = 0;
  for (const Ending& ending : rule.endings())
    bands += (count(ending).variants - 1) / chunk_rows + 1;
  return bands;
}

Rule read_rule(const Fields& fields) {
  if (fields.number("format") > kPlanFormat) {
    throw InputError("a later version of jouseki began this run; use that version to go on");
  }
  return Rule::parse(fields.text("rule"), Board(static_cast<int>(fields.number("board"))));
}

Product read_product(const Fields& fields) {
  const auto* found = std::ranges::find(kProductNames, fields.text("product"));
  if (found == kProductNames.end()) throw InputError("this version cannot make that run's product");
  return static_cast<Product>(found - kProductNames.begin());
}

}  // namespace

Plan Plan::make(const RunOptions& options) {
  const Rule& rule = *options.rule;
  const Product product = options.product.value_or(Product::positions);
  Fields fields;
  fields.set("format", kPlanFormat);
  fields.set("rule", rule.to_string());
  fields.set("board", rule.board().size());
  fields.set("product", std::string(kProductNames[index_of(product)]));
  for (const auto& [name, value] : options.settings) fields.set(name, value);

  if (options.prefix_depth) check_depth(rule, *options.prefix_depth);
  std::uint64_t prefixes = 0;
  for (const Ending& ending : rule.endings()) {
    const int usual = default_depth(ending, product);
    const int stored = std::min(options.prefix_depth.value_or(usual), ending.moves() - 1);
    fields.set(fmt::format("prefix-depth-{}", ending.moves()), stored);
    fields.set(walk_depth_name(ending), std::max(stored, usual));
    prefixes += enumerate::list_prefixes(ending, std::max(stored, usual)).size();
  }

  if (options.tasks && (*options.tasks < 1 || *options.tasks > kMaxTasks)) {
    throw InputError("--tasks must be from 1 to " + with_commas(kMaxTasks));
  }
  const std::uint64_t variants = count_variants(rule);
  const auto default_tasks = [&](Product of, std::uint64_t fewest) {
    return std::clamp(variants / kVariantsPerTask[index_of(of)], fewest, kMaxDefaultTasks);
  };
  std::uint64_t tasks = options.tasks.value_or(default_tasks(product, kMinDefaultTasks));
  std::uint64_t chunk_rows = result::kChunkRows;
  if (product == Product::positions) {
    const std::uint64_t least = options.tasks ? 1 : kMinDefaultChunk;
    while (chunk_rows > least && bands_of(rule, chunk_rows) < tasks) chunk_rows /= 2;
  }
  tasks = std::min(tasks, product == Product::counts      ? prefixes
                          : product == Product::positions ? bands_of(rule, chunk_rows)
                                                          : variants);
  // Counting that only prepares for rows is shared out too, once there is enough of it.
  const std::uint64_t preparing =
      default_tasks(Product::counts, variants >> 30 > 0 ? kQuickPlanning : 1);
  fields.set("tasks", tasks);
  fields.set("count-tasks", product == Product::counts ? tasks : std::min(preparing, prefixes));
  fields.set("chunk-rows", chunk_rows);
  return Plan(std::move(fields));
}

Plan::Plan(Fields fields)
    : fields_(std::move(fields)), rule_(read_rule(fields_)), product_(read_product(fields_)) {}

void Plan::check(const RunOptions& options, const std::string& folder) const {
  const auto refuse = [&](const std::string& has, const std::string& wanted) {
    throw InputError(
        fmt::format("{} holds a run of {}, not {}; ask for the same, or use another folder", folder,
                    has, wanted));
  };
  const auto describe = [](const Rule& rule, Board board) {
    return fmt::format("{} on board {}", rule.to_string(), board.size());
  };
  const Rule& rule = options.rule ? *options.rule : rule_;
  const Board board = options.board.value_or(rule.board());
  if (rule != rule_ || board != rule_.board()) {
    refuse(describe(rule_, rule_.board()), describe(rule, board));
  }
  // `enumerate` leaves the product open, but does not mean scores.
  const bool enumerates = options.rule && product_ == Product::scores;
  const Product product = options.product.value_or(enumerates ? Product::positions : product_);
  if (product != product_) {
    refuse(std::string(kProductCommands[index_of(product_)]),
           std::string(kProductCommands[index_of(product)]));
  }
  for (const auto& [name, value] : options.settings) {
    const auto has = setting(name);
    if (has == value) continue;
    // In full, since two commands may differ only at their ends.
    refuse(has ? fmt::format("--{} {}", name, printable(shell_word(*has))) : "no --" + name,
           fmt::format("--{} {}", name, printable(shell_word(value))));
  }
  const int depth = prefix_depth(rule_.endings().back());
  if (options.prefix_depth.value_or(depth) != depth) {
    refuse(fmt::format("--prefix-depth {}", depth), std::to_string(*options.prefix_depth));
  }
  // A small rule may have had fewer tasks to give than were asked for.
  if (options.tasks.value_or(tasks()) != tasks()) {
    const RunOptions again{rule_, {}, product_, depth, options.tasks, {}};
    if (make(again).tasks() != tasks()) {
      refuse(fmt::format("--tasks {}", tasks()), std::to_string(*options.tasks));
    }
  }
}

std::optional<std::string> Plan::setting(const std::string& name) const {
  return fields_.has(name) ? std::optional(fields_.text(name)) : std::nullopt;
}

int Plan::prefix_depth(const Ending& ending) const {
  return static_cast<int>(fields_.number(fmt::format("prefix-depth-{}", ending.moves())));
}

int Plan::walk_depth(const Ending& ending) const {
  return static_cast<int>(fields_.number(walk_depth_name(ending)));
}

double Plan::estimated_bytes() const {
  double bytes = 20e3;
  for (const Ending& ending : rule_.endings()) {
    const int moves = ending.moves();
    bytes += 8.0 * static_cast<double>(prefixes_at(ending, walk_depth(ending)));
    if (product_ == Product::counts) continue;
    // A run and a changed list for each parent, and a little for each row and each chunk.
    const auto rows = static_cast<double>(count(ending).variants);
    bytes += 5.0 * static_cast<double>(prefixes_at(ending, moves - 1));
    bytes += rows * moves * (0.001 + 120.0 / static_cast<double>(chunk_rows()));
    if (product_ == Product::scores) bytes += 10 * rows;
  }
  return bytes;
}

}  // namespace jouseki::run
