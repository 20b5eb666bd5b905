#include "run/finished.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/folder.h"
#include "base/units.h"
#include "io/input_file.h"
#include "result/old_formats.h"
#include "run/checkpoint/folder.h"
#include "score_files/writer.h"

namespace jouseki::run {
namespace {

// The first way in which the result is not the plan's, if there is one.
std::optional<std::string> difference(const result::Reader& result, const Plan& plan) {
  if (result.rule() != plan.rule) {
    return fmt::format("it is of {} on board {}", result.rule().to_string(),
                       result.rule().board().size());
  }
  if (!is_of_a_run(result)) return "it is an exported subset";
  if (result.variants() != plan.variants()) {
    return "it has " + counted(result.variants(), "variant");
  }
  if (!are_same_variants(selection_of(result), plan.selection)) return "it has other variants";
  if (product_of(result) != plan.product) {
    return fmt::format("it has {}, and the run is for {}", name_of(product_of(result)),
                       name_of(plan.product));
  }
  if ((result.split() != nullptr) != plan.split) {
    return plan.split ? "it is not split" : "it is split";
  }
  if (result.file().integer("tasks") != static_cast<std::int64_t>(plan.tasks)) {
    return "it was made in other tasks";
  }
  for (std::size_t i = 0; i < plan.depths.size() && !plan.selection; ++i) {
    if (result.prefix_depth(plan.rule.endings()[i].moves()) != plan.depths[i].stored) {
      return "its prefixes have another depth";
    }
  }
  if (plan.split && plan_within(result).fingerprint() != plan.fingerprint()) {
    return "it has another plan";
  }
  const engine::Settings engine = engine_of(result);
  if (plan.engine &&
      (engine.command != plan.engine->command || engine.nodes != plan.engine->nodes ||
       engine.turn_ms != plan.engine->turn_ms || engine.ruleset != plan.engine->ruleset)) {
    return "it was rated by another engine, or within other limits";
  }
  return {};
}

// Calls visit(position, score) for each row of a rated result.
template <class Visit>
void for_each_score(const result::Reader& result, Visit visit) {
  for (const Ending& ending : result.rule().endings()) {
    const int moves = ending.moves();
    for (std::uint64_t first = 0; first < result.variants(moves); first += result::kChunkRows) {
      std::vector<std::int32_t> scores(
          std::min(result::kChunkRows, result.variants(moves) - first));
      std::vector<Point> points(scores.size() * moves);
      result.read_scores(moves, first, scores);
      result.read_positions(moves, first, points);
      for (std::size_t i = 0; i < scores.size(); ++i) {
        visit(Position(ending.board(), std::span(points).subspan(i * moves, moves)), scores[i]);
      }
    }
  }
}

// Throws Error unless the table is a heading, and then a line that starts with each row's moves and
// score.
void compare_ratings(const result::Reader& result, const std::filesystem::path& table) {
  io::InputFile file(table);
  file.read_line();
  std::uint64_t number = 1;
  for_each_score(result, [&](const Position& position, std::int32_t score) {
    ++number;
    const std::string expected = fmt::format("{},{},", position.to_string(), score);
    const auto line = file.read_line();
    if (line && fmt::format("{},", *line).starts_with(expected)) return;
    throw result::DamagedFile(
        table,
        fmt::format("does not have the result's scores, from line {} on", with_commas(number)));
  });
  if (file.read_line()) {
    throw result::DamagedFile(table, "has more lines than the result has scores");
  }
}

}  // namespace

bool is_of_a_run(const result::Reader& result) {
  return !result.selection() || result.file().text("engine");
}

Product product_of(const result::Reader& result) {
  if (result.has_scores()) return Product::scores;
  return result.has_positions() ? Product::positions : Product::counts;
}

engine::Settings engine_of(const result::Reader& result) {
  const result::hdf5::File& file = result.file();
  const std::optional<std::string> ruleset = file.text("engine_game");
  return {file.text("engine").value_or(""),
          {},
          file.integer("engine_nodes"),
          file.integer("engine_turn_ms"),
          ruleset ? std::optional(scores::ruleset_named(*ruleset)) : std::nullopt};
}

std::optional<Selection> selection_of(const result::Reader& result) {
  if (!result.selection()) return {};
  SelectedRows rows;
  for (const Ending& ending : result.rule().endings()) {
    result.read_rows(ending.moves(), 0, rows.emplace_back(result.variants(ending.moves())));
  }
  return Selection::of(rows, *result.selection());
}

Plan plan_within(const result::Reader& result) {
  const auto fields = Fields::parse(result.file().text("plan").value_or(""));
  if (!fields) throw result::DamagedFile(result.path(), "is damaged: its plan fails its checksum");
  return Plan::load(*fields);
}

void check_result_file(const result::Reader& result, Scrutiny scrutiny) {
  result::check_virtual_datasets(result);
  if (result.split() != nullptr) plan_within(result);
  if (scrutiny == Scrutiny::whole) result.check_data();
  const auto folder = RunFolder::around(result.path());
  const auto plan = folder ? folder->plan() : std::nullopt;
  if (const auto how = plan ? difference(result, *plan) : std::nullopt) {
    throw Error(fmt::format("{} has a result that is not its run's: {}", folder->name(), *how));
  }
}

Scrutiny scrutiny_of_file(const result::Reader& result) {
  return file_size(result.path()) <= kMaxBytesChecked ? Scrutiny::whole : Scrutiny::ends;
}

std::string with_remedy(const Error& damage, const Plan& plan) {
  return fmt::format("{}. To {} it again, move the file away and resume", damage.what(),
                     plan.split ? "write" : "compute");
}

std::vector<std::string> damaged_segments(const result::Reader& result, Scrutiny scrutiny) {
  std::vector<std::string> damaged;
  if (result.split() == nullptr) return damaged;
  for (const result::SegmentId& id : result.split()->segments()) {
    try {
      const auto segment = result.split()->open(id);
      if (scrutiny == Scrutiny::whole) segment->check_data(kNeverStop);
    } catch (const result::DamagedFile& damage) {
      damaged.emplace_back(damage.what());
    }
  }
  return damaged;
}

void check_ratings(const result::Reader& result) {
  const auto folder = RunFolder::around(result.path());
  if (!folder || !is_of_a_run(result) || !result.has_scores() || !is_there(folder->ratings()))
    return;
  try {
    compare_ratings(result, folder->ratings());
  } catch (const Error& error) {
    throw Error(fmt::format("{}. To write it again from the result, move it away and resume",
                            error.what()));
  }
}

void write_ratings(const result::Reader& result, const std::filesystem::path& path) {
  score_files::Writer ratings(path, result.rule(), engine_of(result).ruleset_or_renju());
  for_each_score(
      result, [&](const Position& position, std::int32_t score) { ratings.add(position, score); });
  ratings.finish();
}

}  // namespace jouseki::run
