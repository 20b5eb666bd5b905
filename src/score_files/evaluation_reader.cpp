// Reads scores from a RenLib library, or from a Yixin or Rapfi database.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/units.h"
#include "import/reading.h"
#include "jouseki/error.h"
#include "score_files/labels.h"
#include "score_files/layer.h"

namespace jouseki::score_files {
namespace {

using importing::Evaluation, importing::Format;

constexpr std::array kRulesetsOfDatabase = {Ruleset::freestyle, Ruleset::standard, Ruleset::renju};

// Requires an evaluation that is a verdict or a number.
Score for_black(const Evaluation& evaluation, int stones) {
  using enum Evaluation::Kind;
  const int sign = stones % 2 == 1 ? 1 : -1;
  if (evaluation.kind == number) return {static_cast<std::int32_t>(sign * evaluation.number)};
  if (evaluation.kind == draw) return Score::of(Verdict::even);
  return Score::of(static_cast<Verdict>(evaluation.kind == win ? sign : -sign));
}

std::string_view what_is_missing(Format format) {
  if (format == Format::renlib)
    return "no opening move in it has a label such as a, c, W9, L8 or 66%";
  return "no opening position in it has a result or an exact value";
}

// People cannot mend a library as easily as a table, so only the variants that are wanted count.
void check_wanted_agree(const LayerContext& context, const std::vector<Conflict>& conflicts) {
  for (const auto& [a, b] : conflicts) {
    const Position position = Position::from_key(a.key, context.board());
    const auto has_it = [&](const Rule& rule) { return rule.contains(position); };
    if (std::ranges::none_of(context.rules, has_it)) continue;
    throw InputError(fmt::format(
        "{} contradicts itself: {} is {} in one place, but {} in another, perhaps in another "
        "orientation or move order. Mend one of them, or leave the file out",
        context.input.name(), position.to_string(), in_words(a.score.verdict(context.margin)),
        in_words(b.score.verdict(context.margin))));
  }
}

}  // namespace

Table read_evaluations(const LayerContext& context, const std::filesystem::path& path,
                       Format format) {
  const std::string& name = context.input.name();
  const Ruleset ruleset = context.ruleset;
  std::vector<Mention> mentions;
  std::uint64_t unclear = 0;
  std::uint64_t of_other_rulesets = 0;
  Ruleset other_ruleset = ruleset;
  const auto take = [&](const Stones& stones, int size, const Evaluation& evaluation) {
    if (evaluation.game && kRulesetsOfDatabase[*evaluation.game] != ruleset) {
      other_ruleset = kRulesetsOfDatabase[*evaluation.game];
      ++of_other_rulesets;
    } else if (evaluation.kind == Evaluation::Kind::other) {
      ++unclear;
    } else {
      mentions.push_back({key_of(stones, size), for_black(evaluation, size), mentions.size()});
    }
  };
  std::vector<Label> labels;
  const auto hold = [&](const Stones& stones, int size, const Evaluation& evaluation) {
    labels.push_back({stones, size, evaluation});
  };
  importing::ReadOptions options{.board = context.board(), .format = format, .on_evaluation = take};
  if (format == Format::renlib) options.on_evaluation = hold;
  const importing::Reading reading =
      importing::read_open_file(context.input, path, options, [](const Stones&, int) {});

  // Scores that are lost with the rest of a file would let a lower layer's show through.
  if (const auto& damage = reading.errors.damage) throw InputError(damage->text);
  if (reading.errors.skipped_lines() > 0) importing::report_readings({reading}, 1, context.warn);
  drop_names(labels);
  check_labels(name, labels, context.board());
  for (const auto& [stones, size, evaluation] : labels) take(stones, size, evaluation);
  if (mentions.empty()) check_ruleset(context, other_ruleset);
  if (mentions.empty()) {
    throw InputError(fmt::format("{} has no scores: {}", name, what_is_missing(format)));
  }

  const auto report = [&](std::uint64_t count, std::string_view noun, const std::string& why) {
    if (count > 0)
      context.warn({fmt::format("{}: skipped {} {}", name, counted(count, noun), why)});
  };
  report(of_other_rulesets, "record", fmt::format("for another game than {}", name_of(ruleset)));
  if (format == Format::renlib) {
    report(unclear, "label", "with no verdict or score, such as a, c, W9, L8 or 66%");
  } else {
    report(unclear, "record", "with only a bound on the value");
  }
  Layer layer = make_layer(std::move(mentions), context.margin);
  check_wanted_agree(context, layer.conflicts);
  return std::move(layer.scores);
}

}  // namespace jouseki::score_files
