#include "io/csv.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "base/text.h"

namespace jouseki::io {
namespace {

constexpr std::string_view kSeparators = ",;\t";

void split_plain(std::string_view line, char separator, std::vector<std::string_view>& cells) {
  cells.clear();
  for (auto end = line.find(separator); end != line.npos; end = line.find(separator)) {
    cells.push_back(trimmed(line.substr(0, end)));
    line.remove_prefix(end + 1);
  }
  cells.push_back(trimmed(line));
}

// Splits a row that may have quotes, and that may go on over several lines because of them.
class QuotedRow {
 public:
  QuotedRow(char separator, std::string& text) : separator_(separator), text_(text) {
    text_.clear();
  }

  // Returns whether the row ends with this line.
  bool add(std::string_view line) {
    for (const char c : line) {
      if (state_ == State::quoted && c == '"') {
        state_ = State::after_quote;
      } else if (state_ == State::quoted) {
        text_ += c;
      } else if (c == separator_) {
        ends_.push_back(text_.size());
        state_ = State::start;
      } else if (c == '"' && state_ != State::plain) {
        if (state_ == State::after_quote) text_ += c;
        state_ = State::quoted;
      } else if (c != ' ' || state_ != State::start) {
        stray_quote_ |= state_ == State::after_quote && c != ' ';
        text_ += c;
        state_ = State::plain;
      }
    }
    if (state_ == State::quoted) text_ += '\n';
    return state_ != State::quoted;
  }

  // Whether text follows a quotation mark that seemed to close its cell.
  bool has_stray_quote() const { return stray_quote_; }
  std::size_t size() const { return text_.size() + ends_.size(); }

  void cells(std::vector<std::string_view>& cells) const {
    cells.clear();
    std::size_t start = 0;
    for (const std::size_t end : ends_) {
      cells.push_back(trimmed(std::string_view(text_).substr(start, end - start)));
      start = end;
    }
    cells.push_back(trimmed(std::string_view(text_).substr(start)));
  }

 private:
  enum class State { start, plain, quoted, after_quote };

  char separator_;
  std::string& text_;
  std::vector<std::size_t> ends_;
  State state_ = State::start;
  bool stray_quote_ = false;
};

// The line's cells as names: folded, and without the '#' that some programs put before a header.
std::vector<std::string> names_in(std::string_view line, char separator) {
  std::string text;
  QuotedRow row(separator, text);
  row.add(line.substr(line.starts_with('#') ? 1 : 0));
  std::vector<std::string_view> cells;
  row.cells(cells);
  std::vector<std::string> names;
  names.reserve(cells.size());
  for (const std::string_view cell : cells) names.emplace_back(trimmed(fold(cell)));
  return names;
}

// Where the names have a column such as "moves" or "score|winrate".
std::optional<std::size_t> index_of(std::string_view column,
                                    const std::vector<std::string>& names) {
  std::vector<std::string_view> choices;
  split_plain(column, '|', choices);
  for (const std::string_view choice : choices) {
    const auto found = std::ranges::find(names, choice);
    if (found != names.end()) return found - names.begin();
  }
  return {};
}

std::string first_choice(const std::string& column) { return column.substr(0, column.find('|')); }

// Of the separators that give the most of the columns, the one that gives the most cells.
char best_separator(std::string_view line, const std::vector<std::string>& columns) {
  return std::ranges::max(kSeparators, {}, [&](char separator) {
    const auto names = names_in(line, separator);
    const auto named = [&](const std::string& c) { return index_of(c, names).has_value(); };
    return std::pair(std::ranges::count_if(columns, named), names.size());
  });
}

}  // namespace

CsvReader::CsvReader(InputFile& input, std::vector<std::string> columns,
                     const std::function<void(std::string_view)>& on_title)
    : input_(input), columns_(std::move(columns)) {
  std::vector<std::string> names(columns_.size());
  std::ranges::transform(columns_, names.begin(), first_choice);
  std::size_t max_found = 0;
  std::string fault =
      fmt::format("{}: there is no header line with the column{} '{}'", input_.name(),
                  columns_.size() == 1 ? "" : "s", fmt::join(names, "' and '"));
  while (title_lines_ <= kMaxTitleLines) {
    const auto line = input_.read_line();
    if (!line) break;
    if (line->find_first_not_of(" ,;\t") == line->npos) continue;
    if (take_header(input_.to_utf8(*line), max_found, fault)) return;
    ++title_lines_;
    if (on_title) on_title(*line);
  }
  throw InputError(input_.line_number() == 0 ? input_.name() + " is empty" : fault);
}

// If the line is no header, but comes closer than any before it, `fault` says what it lacks.
bool CsvReader::take_header(std::string_view line, std::size_t& max_found, std::string& fault) {
  separator_ = best_separator(line, columns_);
  const std::vector<std::string> names = names_in(line, separator_);
  wanted_.clear();
  std::string missing;
  for (const std::string& column : columns_) {
    if (const auto index = index_of(column, names)) {
      wanted_.push_back(*index);
    } else {
      missing = column;
      if (const auto bar = missing.find('|'); bar != missing.npos)
        missing.replace(bar, 1, "' or '");
    }
  }
  if (!missing.empty()) {
    if (wanted_.size() > max_found) {
      fault = fmt::format("{}: the header has no column '{}'", input_.line_location(), missing);
      max_found = wanted_.size();
    }
    return false;
  }
  header_ = names;
  header_line_ = input_.line_number();
  for (const std::size_t index : wanted_) check_only_one(header_[index]);
  return true;
}

void CsvReader::check_only_one(std::string_view column) const {
  if (std::ranges::count(header_, column) <= 1) return;
  throw InputError(fmt::format("{}: the header has more than one column '{}'; rename the others",
                               input_.line_location(header_line_), column));
}

std::optional<std::size_t> CsvReader::find(std::string_view column) const {
  check_only_one(column);
  return index_of(column, header_);
}

bool CsvReader::is_header(std::string_view line, const std::string& column) {
  if (fold(line).find(column) == std::string::npos) return false;
  const auto names = names_in(line, best_separator(line, {column}));
  return names.size() > 1 && std::ranges::count(names, column) > 0;
}

bool CsvReader::next() {
  do {
    const auto line = input_.read_line();
    if (!line) return false;
    line_ = input_.line_number();
    split(*line);
  } while (!is_row());

  const std::size_t width = header_.size();
  while (cells_.size() > width && cells_.back().empty()) cells_.pop_back();
  if (cells_.size() <= width) return true;
  throw BadRow(fmt::format(
      "{}: the row has {} cells but the header has {}; put quotes around a cell that holds {}",
      location(), cells_.size(), width, separator_ == '\t' ? "a tab" : quote({&separator_, 1})));
}

void CsvReader::split(std::string_view line) {
  if (line.find('"') == line.npos) return split_plain(line, separator_, cells_);
  QuotedRow row(separator_, unquoted_);
  while (!row.add(line)) {
    const auto more = input_.read_line();
    if (!more || row.size() > InputFile::kLongestLine) {
      throw InputError(location() + ": a quotation mark is never closed");
    }
    line = *more;
  }
  if (row.has_stray_quote() && input_.line_number() > line_) {
    throw BadRow(fmt::format("{}: a quotation mark is not closed, and takes in all up to line {}",
                             location(), input_.line_number()));
  }
  row.cells(cells_);
}

bool CsvReader::is_row() const {
  if (std::ranges::all_of(cells_, &std::string_view::empty)) return false;
  if (cells_[0].starts_with("```")) return false;
  const std::string_view first = (*this)[0];
  const auto same_letter = [](char a, char b) { return (a | 0x20) == (b | 0x20); };
  return !std::ranges::equal(first, name(0), same_letter);
}

}  // namespace jouseki::io
