#include "report/table.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "base/text.h"

namespace jouseki::report {

Table::Table(const std::vector<Column>& columns) : rows_(1) {
  for (const Column& column : columns) {
    aligns_.push_back(column.align);
    rows_[0].push_back(column.title);
  }
}

void Table::add(std::vector<std::string> cells) {
  assert(cells.size() == aligns_.size());
  rows_.push_back(std::move(cells));
}

std::string Table::to_string() const {
  const auto width = [](const std::string& cell) { return display_width(decode_utf8(cell)); };
  std::vector<int> widths(aligns_.size());
  for (const auto& row : rows_) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], width(row[i]));
  }
  std::string text;
  for (const auto& row : rows_) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - width(row[i]), ' ');
      line += aligns_[i] == Align::left ? row[i] + padding : padding + row[i];
      line += "  ";
    }
    text.append(before_all(line, is_among(" "))) += '\n';
  }
  return text;
}

}  // namespace jouseki::report
