#include "report/rules/tally.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/units.h"
#include "report/table.h"

namespace jouseki::report {
namespace {

// Calls visit(cells) for each row.
template <class Visit>
void for_each_row(const tally::Tally& tally, Visit visit) {
  const std::vector<std::uint64_t> cells = tally.cells();
  const std::size_t width = tally.columns().size();
  for (std::size_t i = 0; i < cells.size(); i += width) visit(std::span(cells).subspan(i, width));
}

}  // namespace

Json tally_json(const tally::Tally& tally) {
  const std::vector<std::string> columns = tally.columns();
  Json rows = Json::array();
  for_each_row(tally, [&](std::span<const std::uint64_t> cells) {
    Json& row = rows.emplace_back();
    for (std::size_t i = 0; i < cells.size(); ++i) row[columns[i]] = cells[i];
  });
  return rows;
}

std::string tally_text(const tally::Tally& tally) {
  std::vector<Table::Column> columns;
  for (const std::string& name : tally.columns()) columns.push_back({name});
  columns.push_back({"share"});
  Table table(columns);
  const std::uint64_t all = tally.variants();
  for_each_row(tally, [&](std::span<const std::uint64_t> cells) {
    std::vector<std::string> row(cells.size());
    std::ranges::transform(cells, row.begin(), with_commas);
    row.push_back(format_share(cells.back(), all));
    table.add(row);
  });
  return table.to_string();
}

std::string tally_csv(const tally::Tally& tally) {
  std::string text = fmt::format("{}\n", fmt::join(tally.columns(), ","));
  for_each_row(tally, [&](std::span<const std::uint64_t> cells) {
    text += fmt::format("{}\n", fmt::join(cells, ","));
  });
  return text;
}

}  // namespace jouseki::report
