// Tables for people, with their columns lined up.
#pragma once

#include <string>
#include <vector>

namespace jouseki::report {

class Table {
 public:
  enum class Align { left, right };
  struct Column {
    std::string title;
    Align align = Align::right;
  };

  explicit Table(const std::vector<Column>& columns);

  // Requires one cell for each column.
  void add(std::vector<std::string> cells);
  // Ends in a newline.
  std::string to_string() const;

 private:
  std::vector<Align> aligns_;
  std::vector<std::vector<std::string>> rows_;
};

}  // namespace jouseki::report
