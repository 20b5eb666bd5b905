#include "ratings/ratings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <limits>
#include <tuple>
#include <utility>

#include "base/folder.h"
#include "base/text.h"
#include "base/units.h"
#include "io/csv.h"
#include "ratings/score.h"
#include "result/format.h"

namespace jouseki::ratings {
namespace {

// An entry takes 16 bytes, and its line number has to fit in it.
constexpr std::uint64_t kMaxLines = std::numeric_limits<std::uint32_t>::max();

std::string_view in_words(Outcome outcome) {
  if (outcome == Outcome::even) return "even";
  return outcome == Outcome::black_wins ? "a win for Black" : "a win for White";
}

// Other commands take a run's folder or its result, so people will try those here too.
void check_is_no_run(const std::filesystem::path& path) {
  const auto ratings =
      (path.filename() == result::kResultName ? path.parent_path() : path) / result::kRatingsName;
  if (!is_there(ratings)) return;
  throw InputError(fmt::format("{} is a run; give its ratings, {}", printable(path.string()),
                               printable(ratings.string())));
}

// Rows that were left out for one reason.
struct Skipped {
  std::string_view reason;
  std::uint64_t rows = 0;
  std::uint64_t first_line = 0;

  void add(std::uint64_t line) {
    if (rows++ == 0) first_line = line;
  }
};

// Requires entries that are sorted by key, then by line.
void check_agreement(const std::string& name, Board board,
                     const std::vector<Ratings::Entry>& entries) {
  assert(std::ranges::is_sorted(entries, {}, &Ratings::Entry::key));
  constexpr int kShown = 3;
  std::uint64_t variants = 0;
  std::string shown;
  Key last_found = 0;  // which is no key
  for (std::size_t i = 1; i < entries.size(); ++i) {
    const Ratings::Entry& a = entries[i - 1];
    const Ratings::Entry& b = entries[i];
    if (a.key != b.key || a.outcome == b.outcome || a.key == last_found) continue;
    last_found = a.key;
    if (++variants > kShown) continue;
    shown += fmt::format("\n  {} is {} on line {}, but {} on line {}",
                         Position::from_key(a.key, board).to_string(), in_words(a.outcome), a.line,
                         in_words(b.outcome), b.line);
  }
  if (variants == 0) return;
  throw InputError(fmt::format(
      "{}: rows disagree about {}, perhaps in other orientations or move orders{}{}\n"
      "Keep one row for each variant.",
      name, counted(variants, "variant"), variants > kShown ? ", such as:" : ":", shown));
}

}  // namespace

Ratings Ratings::read(const std::filesystem::path& path, Board board, int margin,
                      const std::string& encoding) {
  if (margin < 0) {
    throw InputError(fmt::format("a margin cannot be negative; try {}", -1L * margin));
  }
  check_is_no_run(path);
  io::InputFile input(path, encoding);
  io::CsvReader rows(input, {"moves", "score"});
  const Numerals numerals = rows.separator() == ',' ? Numerals::english : Numerals::unknown;

  std::vector<Entry> entries;
  Skipped no_moves{"no moves"};
  Skipped no_score{"no score"};
  while (rows.next()) {
    const std::uint64_t line = rows.line_number();
    try {
      if (line > kMaxLines) throw InputError("the limit is " + counted(kMaxLines, "line"));
      if (rows[0].empty()) {
        no_moves.add(line);
      } else if (rows[1].empty()) {
        no_score.add(line);
      } else {
        entries.push_back({Position::parse(input.to_utf8(rows[0]), board).key(),
                           outcome_of_score(input.to_utf8(rows[1]), margin, numerals),
                           static_cast<std::uint32_t>(line)});
      }
    } catch (const InputError& error) {
      input.fail(rows.location() + ": " + error.what());
    }
  }

  Ratings ratings(input.name(), board, std::move(entries));
  if (rows.title_lines() > 0) {
    ratings.warnings_.push_back(fmt::format("{}: skipped {} above the header", input.name(),
                                            counted(rows.title_lines(), "line")));
  }
  for (const Skipped& skipped : {no_moves, no_score}) {
    if (skipped.rows == 0) continue;
    ratings.warnings_.push_back(fmt::format("{}: skipped {} with {}, the first on line {}",
                                            input.name(), counted(skipped.rows, "row"),
                                            skipped.reason, skipped.first_line));
  }
  return ratings;
}

Ratings::Ratings(std::string name, Board board, std::vector<Entry> entries)
    : name_(std::move(name)), entries_(std::move(entries)) {
  std::ranges::sort(entries_, [](const Entry& a, const Entry& b) {
    return std::tie(a.key, a.line) < std::tie(b.key, b.line);
  });
  check_agreement(name_, board, entries_);
  const auto same = [](const Entry& a, const Entry& b) { return a.key == b.key; };
  entries_.erase(std::unique(entries_.begin(), entries_.end(), same), entries_.end());
}

std::optional<Outcome> Ratings::find(Key key) const {
  const auto found = std::ranges::lower_bound(entries_, key, {}, &Entry::key);
  if (found == entries_.end() || found->key != key) return {};
  return found->outcome;
}

}  // namespace jouseki::ratings
