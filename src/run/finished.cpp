#include "run/finished.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/folder.h"
#include "base/units.h"
#include "io/input_file.h"
#include "ratings/writer.h"
#include "run/checkpoint/folder.h"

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
       engine.turn_ms != plan.engine->turn_ms || engine.game != plan.engine->game)) {
    return "it was rated by another engine, or within other limits";
  }
  return {};
}

std::uint64_t lines_in(const std::filesystem::path& path) {
  io::InputFile file(path);
  std::uint64_t lines = 0;
  while (file.read_line()) ++lines;
  return lines;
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
  const std::optional<std::string> game = file.text("engine_game");
  return {file.text("engine").value_or(""),
          {},
          file.integer("engine_nodes"),
          file.integer("engine_turn_ms"),
          game ? std::optional(ratings::game_named(*game)) : std::nullopt};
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

void check_result_file(const result::Reader& result) {
  if (const result::SegmentTable* split = result.split()) {
    split->check_virtual_datasets(result.file());
    plan_within(result);
  }
  const auto folder = RunFolder::around(result.path());
  const auto plan = folder ? folder->plan() : std::nullopt;
  if (const auto how = plan ? difference(result, *plan) : std::nullopt) {
    throw Error(fmt::format("{} has a result that is not its run's: {}", folder->name(), *how));
  }
}

std::vector<std::string> damaged_segments(const result::Reader& result) {
  std::vector<std::string> damaged;
  if (result.split() == nullptr) return damaged;
  for (const result::SegmentId& id : result.split()->segments()) {
    try {
      result.split()->open(id);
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
    const std::uint64_t lines = lines_in(folder->ratings());
    if (lines == result.variants() + 1) return;
    throw result::DamagedFile(folder->ratings(),
                              fmt::format("has {}, not a heading and {}", counted(lines, "line"),
                                          counted(result.variants(), "variant")));
  } catch (const Error& error) {
    throw Error(fmt::format("{}. To write it again from the result, move it away and resume",
                            error.what()));
  }
}

void write_ratings(const result::Reader& result, const std::filesystem::path& path) {
  ratings::Writer ratings(path);
  for (const Ending& ending : result.rule().endings()) {
    const int moves = ending.moves();
    for (std::uint64_t first = 0; first < result.variants(moves); first += result::kChunkRows) {
      std::vector<std::int32_t> scores(
          std::min(result::kChunkRows, result.variants(moves) - first));
      std::vector<Point> points(scores.size() * moves);
      result.read_scores(moves, first, scores);
      result.read_positions(moves, first, points);
      for (std::size_t i = 0; i < scores.size(); ++i) {
        ratings.add(Position(ending.board(), std::span(points).subspan(i * moves, moves)),
                    scores[i]);
      }
    }
  }
  ratings.finish();
}

}  // namespace jouseki::run
