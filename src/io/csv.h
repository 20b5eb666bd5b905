// Tables in CSV as people and spreadsheets save them, a row at a time.
//
// The header is the first line that names all the wanted columns, in any order and letter case,
// and it shows which separator the file uses: a comma, a semicolon or a tab. Lines above it are a
// title. Blank rows, code fences and repeats of the header are not rows.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/input_file.h"
#include "jouseki/error.h"

namespace jouseki::io {

// One row cannot be read, but the next may be.
class BadRow : public InputError {
 public:
  using InputError::InputError;
};

class CsvReader {
 public:
  static constexpr int kMaxTitleLines = 100;

  // Reads up to the header, and shows each line above it to `on_title`. `columns` are names in
  // lower case. One such as "score|winrate" stands for the first of those that the header has.
  // Throws InputError if there is no header, and names the column that is missing.
  CsvReader(InputFile& input, std::vector<std::string> columns,
            const std::function<void(std::string_view)>& on_title = {});

  // Whether the line is a header with that column and at least one other.
  static bool is_header(std::string_view line, const std::string& column);
  // The names of all the columns, in lower case.
  const std::vector<std::string>& header() const { return header_; }
  // The name that the header has for columns[index].
  const std::string& name(std::size_t index) const { return header_[wanted_[index]]; }
  // For a column that a table need not have: its index for cell(). Throws InputError if the header
  // has it twice.
  std::optional<std::size_t> find(std::string_view column) const;

  // Moves to the next row, if there is one. Throws BadRow for a row with more cells than the
  // header, whose cells may be in the wrong columns, or one that has run into later rows. Throws
  // InputError if the text is damaged.
  bool next();
  // The row's cell under columns[index], without quotes or the spaces around it. Empty if the row
  // is too short. The view lasts until next().
  std::string_view operator[](std::size_t index) const { return cell(wanted_[index]); }
  // The same under header()[index].
  std::string_view cell(std::size_t index) const {
    return index < cells_.size() ? cells_[index] : std::string_view();
  }

  // The line that the row starts on, and its location for a message, such as "a.csv, line 3".
  std::uint64_t line_number() const { return line_; }
  std::string location() const { return input_.line_location(line_); }
  // How many lines with text stood above the header.
  int title_lines() const { return title_lines_; }
  char separator() const { return separator_; }

 private:
  bool take_header(std::string_view line, std::size_t& max_found, std::string& fault);
  void check_only_one(std::string_view column) const;
  void split(std::string_view line);
  bool is_row() const;

  InputFile& input_;
  std::vector<std::string> columns_;
  std::vector<std::size_t> wanted_;  // where each of the columns is
  char separator_ = ',';
  std::vector<std::string> header_;
  std::uint64_t header_line_ = 0;
  int title_lines_ = 0;

  std::uint64_t line_ = 0;
  std::vector<std::string_view> cells_;
  std::string unquoted_;  // what cells_ views in a row with quotes
};

}  // namespace jouseki::io
