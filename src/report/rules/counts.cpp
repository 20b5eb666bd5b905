#include "report/rules/counts.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "base/units.h"
#include "count/shapes.h"
#include "jouseki/count.h"
#include "report/table.h"
#include "rows/prefix_table.h"
#include "rules/names.h"

namespace jouseki::report {
namespace {

// Calls visit(stones, variants) for each prefix of a depth, or of the greatest that there is.
template <class Visit>
void for_each_prefix(const Ending& ending, int depth, Visit visit) {
  const rows::PrefixTable table = rows::count_prefixes(ending, std::min(depth, ending.moves() - 1));
  for (std::size_t i = 0; i < table.prefixes.size(); ++i) {
    visit(Position::from_key(table.prefixes[i], ending.board()).to_string(), table.counts[i]);
  }
}

std::uint64_t variants_in(const tally::Tally& tally, const Ending& ending) {
  std::uint64_t sum = 0;
  tally.for_each([&](int moves, const tally::Values&, std::uint64_t variants) {
    if (moves == ending.moves()) sum += variants;
  });
  return sum;
}

}  // namespace

Json counts_json(const Rule& rule, std::optional<int> depth) {
  Json endings = Json::array();
  for (const Ending& ending : rule.endings()) {
    const Counts counts = count(ending);
    endings.push_back({{"moves", ending.moves()},
                       {"squares", ending.squares()},
                       {"variants", counts.variants},
                       {"raw_variants", counts.raw_variants},
                       {"lines", counts.lines},
                       {"raw_lines", counts.raw_lines}});
    if (const auto shapes = counting::count_shapes(ending)) endings.back()["shapes"] = *shapes;
    if (!depth) continue;
    Json& prefixes = endings.back()["prefixes"];
    for_each_prefix(ending, *depth, [&](const std::string& stones, std::uint64_t variants) {
      Json& prefix = prefixes.emplace_back();
      prefix["stones"] = stones;
      prefix["variants"] = variants;
    });
  }
  Json all = {{"rule", rule.to_string()},
              {"board", rule.board().size()},
              {"variants", count_variants(rule)}};
  if (const auto shapes = counting::count_shapes(rule)) all["shapes"] = *shapes;
  all["endings"] = std::move(endings);
  return all;
}

std::string counts_text(const std::string& typed, const Rule& rule) {
  const bool has_shapes = std::ranges::any_of(rule.endings(), [](const Ending& ending) {
    return counting::count_shapes(ending).has_value();
  });
  std::vector<Table::Column> columns = {
      {"ending", Table::Align::left}, {"variants"}, {"raw variants"}, {"lines"}, {"raw lines"}};
  if (has_shapes) columns.push_back({"shapes"});
  Table table(columns);
  for (const Ending& ending : rule.endings()) {
    const Counts counts = count(ending);
    std::vector<std::string> cells = {ending.to_string(), with_commas(counts.variants),
                                      with_commas(counts.raw_variants), with_commas(counts.lines),
                                      with_commas(counts.raw_lines)};
    if (const auto shapes = counting::count_shapes(ending)) cells.push_back(with_commas(*shapes));
    cells.resize(columns.size());
    table.add(cells);
  }
  return fmt::format(
      "{0} has {1} on the {2}x{2} board.\n\n{3}\n"
      "Variants are positions and lines are move orders. Raw counts ignore symmetry.\n{4}",
      rules::with_title(typed, rule), counted(count_variants(rule), "variant"), rule.board().size(),
      table.to_string(),
      has_shapes ? "Variants that differ only in where they lie on the board are one shape.\n"
                 : "");
}

void write_prefixes(const Ending& ending, int depth, std::FILE* out) {
  const std::string title = "prefix of " + ending.to_string();
  const std::size_t left = std::max<std::size_t>(title.size(), 4 * ending.moves());
  const std::size_t right = std::max<std::size_t>(with_commas(count(ending).variants).size(), 9);
  const auto print_line = [&](std::string_view stones, std::string_view row,
                              std::string_view variants) {
    fmt::print(out, "{:<{}}  {:>{}}  {:>{}}\n", stones, left, row, right, variants, right);
  };
  fmt::print(out, "\n");
  print_line(title, "first row", "variants");
  std::uint64_t row = 0;
  for_each_prefix(ending, depth, [&](const std::string& stones, std::uint64_t variants) {
    print_line(stones.empty() ? "(no stone)" : stones, with_commas(row), with_commas(variants));
    row += variants;
  });
}

Json selected_counts_json(const Rule& rule, const std::string& selection,
                          const tally::Tally& tally) {
  Json endings = Json::array();
  for (const Ending& ending : rule.endings()) {
    endings.push_back({{"moves", ending.moves()},
                       {"squares", ending.squares()},
                       {"variants", variants_in(tally, ending)}});
  }
  return {{"rule", rule.to_string()},
          {"board", rule.board().size()},
          {"selection", selection},
          {"variants", tally.variants()},
          {"endings", std::move(endings)}};
}

std::string selected_counts_text(const std::string& typed, const Rule& rule,
                                 const std::string& selection, const tally::Tally& tally) {
  Table table({{"ending", Table::Align::left}, {"variants"}, {"out of"}, {"share"}});
  for (const Ending& ending : rule.endings()) {
    const std::uint64_t some = variants_in(tally, ending);
    const std::uint64_t all = count(ending).variants;
    table.add({ending.to_string(), with_commas(some), with_commas(all), format_share(some, all)});
  }
  return fmt::format("The selection from {} has {}.\nSelection: {}\n\n{}",
                     rules::with_title(typed, rule), counted(tally.variants(), "variant"),
                     printable(selection), table.to_string());
}

}  // namespace jouseki::report
