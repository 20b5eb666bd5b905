#include "report/rules/counts.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/units.h"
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
    if (!depth) continue;
    Json& prefixes = endings.back()["prefixes"];
    for_each_prefix(ending, *depth, [&](const std::string& stones, std::uint64_t variants) {
      Json& prefix = prefixes.emplace_back();
      prefix["stones"] = stones;
      prefix["variants"] = variants;
    });
  }
  return {{"rule", rule.to_string()},
          {"board", rule.board().size()},
          {"variants", count_variants(rule)},
          {"endings", std::move(endings)}};
}

std::string counts_text(const std::string& typed, const Rule& rule) {
  Table table(
      {{"ending", Table::Align::left}, {"variants"}, {"raw variants"}, {"lines"}, {"raw lines"}});
  for (const Ending& ending : rule.endings()) {
    const Counts counts = count(ending);
    table.add({ending.to_string(), with_commas(counts.variants), with_commas(counts.raw_variants),
               with_commas(counts.lines), with_commas(counts.raw_lines)});
  }
  return fmt::format(
      "{0} has {1} on the {2}x{2} board.\n\n{3}\n"
      "Variants are positions and lines are move orders. Raw counts ignore symmetry.\n",
      rules::with_title(typed, rule), counted(count_variants(rule), "variant"), rule.board().size(),
      table.to_string());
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

}  // namespace jouseki::report
