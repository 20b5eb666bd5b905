#include "report/game/ability_words.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "base/text.h"
#include "base/units.h"
#include "protocol/transcript.h"
#include "rules/names.h"

namespace jouseki::report {
namespace {

// More files than this are summed up by format.
constexpr std::size_t kMaxFilesByName = 10;

struct Totals {
  std::uint64_t files = 0;
  std::uint64_t lines = 0;
  std::uint64_t unnamed_lines = 0;
  std::uint64_t skipped = 0;
  std::uint64_t others_games = 0;
  std::uint64_t damaged = 0;

  void add(const importing::Reading& reading) {
    ++files;
    lines += reading.lines;
    unnamed_lines += reading.unnamed_lines;
    skipped += reading.errors.skipped_lines();
    others_games += reading.others_games;
    damaged += reading.errors.damage ? 1 : 0;
  }

  std::string describe(std::string_view format) const {
    if (format.empty()) return "skipped, in no known format";
    std::string text = fmt::format("{}, {} read", format, counted(lines, "line"));
    if (skipped > 0) text += fmt::format(", {} skipped", with_commas(skipped));
    if (others_games > 0)
      text += fmt::format(", {} of others left out", counted(others_games, "game"));
    if (damaged > 0)
      text += files == 1 ? ", then damaged" : ", " + counted(damaged, "damaged file");
    if (files == 1 && unnamed_lines > 0 && unnamed_lines == lines + others_games) {
      text += "; it names no players, so all of it counts";
    } else if (unnamed_lines > 0) {
      text += fmt::format("; {} with no players' names counted", counted(unnamed_lines, "line"));
    }
    return text;
  }
};

void describe_files(const std::vector<importing::Reading>& readings, const std::string& prefix,
                    std::vector<std::string>& lines) {
  if (readings.size() <= kMaxFilesByName) {
    for (const importing::Reading& reading : readings) {
      Totals totals;
      totals.add(reading);
      lines.push_back(prefix + reading.name + ": " + totals.describe(reading.format));
    }
    return;
  }
  std::map<std::string_view, Totals, std::greater<>> by_format;
  for (const importing::Reading& reading : readings) by_format[reading.format].add(reading);
  for (const auto& [format, totals] : by_format) {
    lines.push_back(prefix + counted(totals.files, "file") + ": " + totals.describe(format));
  }
}

std::string variants(const Assessment& assessment, std::uint64_t count, const std::string& kind) {
  return counted(count, kind + (assessment.options.score_files.paths.empty() ? "variant"
                                                                             : "playable variant"));
}

}  // namespace

std::string OpeningRow::share() const {
  return variants == 0 ? "-" : format_share(known, variants);
}

std::vector<OpeningRow> opening_rows(const Ability& ability) {
  const auto& [known, all] = ability;
  std::vector<OpeningRow> rows;
  if (all.by_opening.any == 0) return rows;
  for (int i = 0; i < kOpenings; ++i) {
    rows.push_back({&openings()[i], known.by_opening.each[i], all.by_opening.each[i]});
  }
  if (all.in_no_opening() > 0)
    rows.push_back({nullptr, known.in_no_opening(), all.in_no_opening()});
  return rows;
}

std::vector<std::string> describe_sources(const Assessment& assessment) {
  const AbilityOptions& options = assessment.options;
  std::vector<std::string> lines;
  describe_files(assessment.readings, "", lines);
  if (assessment.player) lines.push_back("Player: " + printable(*assessment.player));
  if (options.shift > 0) lines.push_back("Shifted by up to " + counted(options.shift, "point"));
  if (const auto& rule = options.expert_of) {
    lines.push_back("An expert of " + rules::with_title(options.expert_of_as_typed, *rule));
  }
  describe_files(assessment.versus_readings, "Versus ", lines);
  if (!options.score_files.paths.empty()) {
    lines.push_back(fmt::format("Playable with a margin of {} and {} symmetry", options.margin,
                                name_of(options.symmetry)));
    lines.push_back(assessment.scores.origin().summary());
  }
  return lines;
}

std::string describe_ability(const Assessment& assessment) {
  return fmt::format("You know {} of the {} of {}.", with_commas(assessment.ability.known.variants),
                     variants(assessment, assessment.ability.all.variants, ""),
                     rules::with_title(assessment.options.rule_as_typed, assessment.options.rule));
}

std::string describe_level(const Assessment& assessment) {
  const auto [expert_at, ratio] = assessment.options.thresholds;
  const std::string expert = fmt::format("An expert knows at least {:g}%", 100 * expert_at);
  if (!assessment.versus_known) {
    return fmt::format("{}, and a beginner at most {:.3g}%.", expert, 100 / ratio);
  }
  return fmt::format(
      "The other player knows {} ({}). {}, and a beginner at most 1/{:g} as many as the other.",
      with_commas(*assessment.versus_known),
      format_share(*assessment.versus_known, assessment.ability.all.variants), expert, ratio);
}

std::string describe_study(const Assessment& assessment) {
  const StudyList& study = assessment.study;
  if (study.variants.empty()) {
    return study.complete ? "There is nothing left to study."
                          : "No unknown variant was found near your positions.";
  }
  return fmt::format("{}{} {} from positions that you have.", study.complete ? "" : "At least ",
                     variants(assessment, study.variants.size(), "unknown "),
                     study.variants.size() == 1 ? "branches" : "branch");
}

std::string describe_readiness(game::Player seat, const std::optional<game::Repertoire>& lacking) {
  std::string state = lacking ? "ready" : "nobody is ready, as the other player can force a win";
  if (lacking && !lacking->variants.empty()) {
    state =
        fmt::format("not ready, with {} and {} to learn", counted(lacking->holes.size(), "hole"),
                    counted(lacking->variants.size(), "variant"));
  }
  return fmt::format("As the {} player: {}.", name_of(seat), state);
}

std::vector<std::string> describe_readiness(const Assessment& assessment) {
  return {describe_readiness(game::Player::first, assessment.lacking[0]),
          describe_readiness(game::Player::second, assessment.lacking[1])};
}

std::string describe_terms_of_readiness(const AbilityOptions& options) {
  return fmt::format(
      "You are ready if you can avoid a loss against any opponent when every variant that you do "
      "not know counts as lost. Offers differ by {} symmetry{}.",
      name_of(options.symmetry),
      options.obvious ? fmt::format(", and a score {} or more from zero counts as known",
                                    with_commas(*options.obvious))
                      : "");
}

std::vector<const game::Hole*> first_holes(const game::Repertoire& lacking, std::size_t limit) {
  std::vector<const game::Hole*> holes;
  holes.reserve(lacking.holes.size());
  for (const game::Hole& hole : lacking.holes) holes.push_back(&hole);
  std::ranges::stable_sort(holes, {}, [](const game::Hole* hole) {
    const Position& line = hole->lessons.front().line;
    int reach = 0;
    for (const Point point : line.moves()) reach += line.board().square_of(point);
    return reach;
  });
  holes.resize(std::min(limit, holes.size()));
  return holes;
}

std::string describe_answer(const game::Hole& hole) {
  if (!hole.answer.empty()) return to_string(hole.answer, hole.lessons.front().line.board());
  return !hole.steps.empty() && hole.steps.back().offered.size() > 1 ? "pick" : "-";
}

std::string describe_lessons(const game::Hole& hole, std::size_t limit) {
  const auto placed = std::ranges::count(hole.steps, game::Action::place, &protocol::Step::action);
  std::vector<std::string> moves;
  for (const game::Lesson& lesson :
       std::span(hole.lessons).first(std::min(limit, hole.lessons.size()))) {
    const Position added(lesson.line.board(), lesson.line.moves().subspan(placed));
    moves.push_back(added.size() > 0 ? added.to_string() : "this position");
  }
  const std::size_t more = hole.lessons.size() - moves.size();
  return fmt::format("{}{}", fmt::join(moves, ", "),
                     more > 0 ? " and " + with_commas(more) + " more" : "");
}

std::string describe_opening(const Branch& branch) {
  if (branch.opening == nullptr) return {};
  return fmt::format("{} {}", branch.opening->code, branch.opening->name);
}

std::string describe_line(const Branch& branch) {
  return branch.line.size() == 0 ? "the empty board" : branch.line.to_string();
}

std::string describe_examples(const Branch& branch, std::size_t limit) {
  const std::size_t shown =
      std::clamp<std::size_t>(limit / branch.moves_left, 1, branch.examples.size());
  std::vector<std::string> moves;
  for (const Position& example : std::span(branch.examples).first(shown)) {
    moves.push_back(Position(example.board(), example.moves().last(branch.moves_left)).to_string());
  }
  std::string text = fmt::format("{}", fmt::join(moves, ", "));
  if (branch.unknown == shown) return text;
  return text + (branch.moves_left == 1 ? " and " + with_commas(branch.unknown - shown) + " more"
                                        : " and more");
}

}  // namespace jouseki::report
