// Reads ratings from CSV, plain or gzip. A row may be in any orientation or move order.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/units.h"
#include "io/csv.h"
#include "ratings/layer.h"

namespace jouseki::ratings {
namespace {

std::string_view in_words(Outcome outcome) {
  if (outcome == Outcome::even) return "even";
  return outcome == Outcome::black_wins ? "a win for Black" : "a win for White";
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

void check_agreement(const LayerContext& context, const std::vector<Conflict>& conflicts) {
  constexpr std::size_t kShown = 3;
  if (conflicts.empty()) return;
  std::string shown;
  for (const auto& [a, b] : std::span(conflicts).first(std::min(kShown, conflicts.size()))) {
    shown += fmt::format("\n  {} is {} on line {}, but {} on line {}",
                         Position::from_key(a.key, context.board).to_string(),
                         in_words(a.score.outcome(context.margin)), a.place,
                         in_words(b.score.outcome(context.margin)), b.place);
  }
  throw InputError(
      fmt::format("{}: rows disagree about {}, perhaps in other orientations or move orders{}{}\n"
                  "Keep one row for each variant.",
                  context.input.name(), counted(conflicts.size(), "variant"),
                  conflicts.size() > kShown ? ", such as:" : ":", shown));
}

}  // namespace

Ratings read_table(const LayerContext& context) {
  const auto& [input, board, margin, warn] = context;
  io::CsvReader rows(input, {"moves", "score"});
  const Numerals numerals = rows.separator() == ',' ? Numerals::english : Numerals::unknown;

  std::vector<Mention> mentions;
  Skipped no_moves{"no moves"};
  Skipped no_score{"no score"};
  while (rows.next()) {
    const std::uint64_t line = rows.line_number();
    try {
      if (rows[0].empty()) {
        no_moves.add(line);
      } else if (rows[1].empty()) {
        no_score.add(line);
      } else {
        mentions.push_back({Position::parse(input.to_utf8(rows[0]), board).key(),
                            read_score(input.to_utf8(rows[1]), margin, numerals), line});
      }
    } catch (const InputError& error) {
      input.fail(rows.location() + ": " + error.what());
    }
  }
  Layer layer = make_layer(std::move(mentions), margin);
  check_agreement(context, layer.conflicts);

  if (rows.title_lines() > 0) {
    warn({fmt::format("{}: skipped {} above the header", input.name(),
                      counted(rows.title_lines(), "line"))});
  }
  for (const Skipped& skipped : {no_moves, no_score}) {
    if (skipped.rows == 0) continue;
    warn({fmt::format("{}: skipped {} with {}, the first on line {}", input.name(),
                      counted(skipped.rows, "row"), skipped.reason, skipped.first_line)});
  }
  return std::move(layer.ratings);
}

}  // namespace jouseki::ratings
