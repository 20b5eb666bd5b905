#include "score_files/reading.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <system_error>

#include "base/folder.h"
#include "base/text.h"
#include "base/typed_error.h"
#include "jouseki/error.h"
#include "result/origin.h"
#include "score_files/layer.h"
#include "scoring/store.h"

namespace jouseki::score_files {
namespace {

namespace fs = std::filesystem;
using importing::Format;

fs::path file_of(const fs::path& path) {
  std::error_code unknown;
  const bool is_run = path != "-" && is_directory(path, unknown) && !scoring::Store::is_in(path);
  return is_run ? result::Reader(path).path() : path;
}

Table read_store(scoring::Store& store, const std::string& name, Board board, Ruleset ruleset) {
  check_board(name, store.subject().board.size(), board);
  check_ruleset(name, store.subject().ruleset, ruleset);
  return store.read();
}

Table read_in_format(const LayerContext& context, const fs::path& path, Format format,
                     std::optional<Format> named) {
  if (format == Format::renlib || format == Format::database) {
    return read_evaluations(context, path, format);
  }
  Table table = read_table(context, named);  // which says what a file of another kind lacks
  if (table.size() == 0) {
    throw InputError(
        fmt::format("{} has no scores: no row has both moves and a score", context.input.name()));
  }
  return table;
}

// The table that a run of release 1.6 wrote does not say which ruleset and board it is for. The
// run's result does, if it is still beside the table.
void check_result_beside(const LayerContext& context, const fs::path& table) {
  std::error_code unknown;
  const fs::path path = fs::canonical(table, unknown);
  const fs::path usual = result::kRatingsName;
  const fs::path beside = path.parent_path() / result::kResultName;
  if ((path.filename() != usual && path.filename() != usual.stem()) || !is_there(beside)) return;
  const result::Reader result(beside);
  if (!result.has_scores()) return;
  check_board(context, result.rule().board().size());
  check_ruleset(context, result::origin_of(result).ruleset);
}

Table read_layer(const LayerContext& context, const fs::path& path, const Options& options) {
  const Format format = importing::tell_format(context.input, options.format);
  if (format == Format::hdf5) {
    Table layer = read_result(context, path);
    check_ruleset(context, layer.origin().ruleset);
    return layer;
  }
  check_result_beside(context, path);
  Table layer = read_in_format(context, path, format, options.format);
  Origin origin = scores::origin_of(path, context.ruleset, layer.parts());
  origin.overlay(layer.origin());
  layer.set_origin(std::move(origin));
  return layer;
}

// A layer that would have no effect is a slip, such as a table with its fifth moves in a column of
// their own.
std::vector<Rule> rules_covered(const std::string& name, std::span<const Rule> rules,
                                const Table& layer) {
  std::vector<Rule> covered;
  std::ranges::copy_if(rules, std::back_inserter(covered),
                       [&](const Rule& rule) { return layer.count(rule) > 0; });
  if (!covered.empty()) return covered;

  std::set<int> has;
  layer.for_each([&](Key key, const Score&) { has.insert(stones_in(key)); });
  std::set<int> wanted;
  std::vector<std::string> names;
  for (const Rule& rule : rules) {
    names.push_back(rule.to_string());
    for (const Ending& ending : rule.endings()) wanted.insert(ending.moves());
  }
  const bool fits = std::ranges::find_first_of(has, wanted) != has.end();
  throw InputError(
      fmt::format("{} scores none of the variants of {}: {}, or leave the file out", name,
                  fmt::join(names, " or "),
                  fits || has.empty()
                      ? "its positions lie outside the squares. Check the rule and the board"
                      : fmt::format("its positions have {} moves, and the variants have {}. Give "
                                    "positions with all of those moves",
                                    fmt::join(has, " or "), fmt::join(wanted, " or "))));
}

}  // namespace

std::string Options::name() const {
  std::vector<std::string> names;
  std::ranges::transform(paths, std::back_inserter(names), scores::file_name);
  return fmt::format("{}", fmt::join(names, ", then "));
}

std::vector<fs::path> Options::files() const {
  std::vector<fs::path> found;
  found.reserve(paths.size());
  for (const std::string& path : paths) found.push_back(file_of(path));
  return found;
}

Ruleset ruleset_for(const Options& options, std::span<const Rule> rules) {
  if (options.ruleset) return *options.ruleset;
  if (options.usual_ruleset) return *options.usual_ruleset;
  const Ruleset ruleset = scores::ruleset_of(rules.front());
  for (const Rule& rule : rules) {
    if (scores::ruleset_of(rule) == ruleset) continue;
    throw TypedError(
        SeveralRulesets(),
        fmt::format("{} needs scores for {}, and {} for {}", rules.front().to_string(),
                    name_of(ruleset), rule.to_string(), name_of(scores::ruleset_of(rule))));
  }
  return ruleset;
}

void check_ruleset(const std::string& name, Ruleset has, Ruleset wanted) {
  if (has == wanted) return;
  throw TypedError(OtherRuleset{has}, fmt::format("{} has scores for {}, and none for {}", name,
                                                  name_of(has), name_of(wanted)));
}

Table read_scores(const Options& options, std::span<const Rule> rules, int margin,
                  const importing::Warn& warn) {
  if (margin < 0) {
    throw InputError(fmt::format("a margin cannot be negative; try {}", -1L * margin));
  }
  Table scores;
  for (const std::string& given : options.paths) {
    const Ruleset ruleset = ruleset_for(options, rules);
    std::string name = printable(given);
    Table layer;
    if (auto store = scoring::Store::open(given)) {
      layer = read_store(*store, name, rules.front().board(), ruleset);
    } else {
      const fs::path path = file_of(given);
      io::InputFile input(path, options.encoding);
      name = input.name();
      layer = read_layer({input, rules, ruleset, options.ruleset.has_value(), margin, warn}, path,
                         options);
    }
    layer.add_file({given, rules_covered(name, rules, layer)});
    scores.overlay(std::move(layer));
  }
  return scores;
}

}  // namespace jouseki::score_files
