// The stage that has an engine score every variant of a rule, or of a selection.
//
// A task is a run of rows, and its shard holds only their scores. Positions cost nothing beside an
// engine's time, so the assembly finds them again.
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <deque>
#include <utility>

#include "cluster/launcher.h"
#include "cluster/link.h"
#include "cluster/progress.h"
#include "cluster/work.h"
#include "engine/engine.h"
#include "ratings/writer.h"
#include "result/encode/band_encoder.h"
#include "run/stages/row_stage.h"

namespace jouseki::run {
namespace {

using Scores = std::vector<std::int32_t>;

// The rows that are in memory at a time. Their scores are one record of a shard.
constexpr std::uint64_t kRecordRows = 1 << 14;
// The restarts that are worth a line each.
constexpr int kMaxWarnings = 3;

class ScoreStage : public RowStage {
 public:
  ScoreStage(const Plan& plan, SelectedRows selected)
      : RowStage(plan),
        rule_(plan.rule),
        settings_(plan.engine.value()),
        selection_(plan.selection),
        selected_(std::move(selected)) {}

  ~ScoreStage() override { dismiss_engines(); }

  std::uint64_t compute(std::uint64_t task, ShardWriter& shard, const StopFlag& stop) override {
    std::uint64_t variants = 0;
    for (const Span& rows : records_of(task)) {
      const Scores scores = score(positions_in(rows), stop);
      shard.add(bytes_of(std::span(scores)));
      variants += scores.size();
    }
    return variants;
  }

  Sample sample(double where, const StopFlag& stop) override {
    score(positions_in(row_at(where)), stop);
    return {share_of_rows(1)};
  }

  void begin_assembly(result::Writer& result, const RunFolder& folder,
                      const StopFlag& stop) override {
    dismiss_engines();
    if (selection_) {
      result.set("selection", selection_->description);
    } else {
      RowStage::begin_assembly(result, folder, stop);
    }
    result.set("engine", settings_.command);
    if (settings_.nodes) result.set("engine_nodes", std::int64_t(*settings_.nodes));
    if (settings_.turn_ms) result.set("engine_turn_ms", std::int64_t(*settings_.turn_ms));
    if (settings_.game) result.set("engine_game", std::string(name_of(*settings_.game)));
    for (std::size_t ending = 0; ending < indexes().size(); ++ending) {
      if (selection_) {
        write_selected(ending, result, stop);
      } else {
        write_positions(indexes()[ending], result, stop);
      }
    }

    ratings_.emplace(folder.ratings(), rule_, settings_.game.value_or(ratings::Game::renju));
  }

  void assemble(std::uint64_t task, ShardReader& shard, result::Writer& result,
                const StopFlag& stop) override {
    for (const Span& rows : records_of(task)) {
      stop.check();
      const std::vector<Position> positions = positions_in(rows);
      Scores scores(positions.size());
      const ByteView record = shard.next(std::span(scores).size_bytes());
      std::memcpy(scores.data(), record.data(), record.size());
      result.write_scores(positions.front().size(), rows.first, scores);
      for (std::size_t i = 0; i < scores.size(); ++i) ratings_->add(positions[i], scores[i]);
    }
  }

  void end_assembly(result::Writer&) override { ratings_->finish(); }

 private:
  std::vector<Span> records_of(std::uint64_t task) const {
    std::vector<Span> records;
    for (const auto [ending, first, last] : share_of(rows_of_each(), task, tasks())) {
      for (std::uint64_t row = first; row < last; row += kRecordRows) {
        records.push_back({ending, row, std::min(last, row + kRecordRows)});
      }
    }
    return records;
  }

  std::vector<Position> positions_in(const Span& rows) const {
    const rows::RowIndex& index = indexes()[rows.ending];
    if (selection_) {
      return index.at(
          std::span(selected_[rows.ending]).subspan(rows.first, rows.last - rows.first));
    }
    const std::size_t moves = index.ending().moves();
    std::vector<Point> points((rows.last - rows.first) * moves);
    index.read(rows.first, points);
    std::vector<Position> positions;
    for (std::size_t at = 0; at < points.size(); at += moves) {
      positions.emplace_back(index.ending().board(), std::span(points).subspan(at, moves));
    }
    return positions;
  }

  Scores score(const std::vector<Position>& positions, const StopFlag& stop) {
    while (std::ssize(engines_) < tbb::this_task_arena::max_concurrency()) {
      engines_.emplace_back(settings_, [this](const std::string& line) { warn(line); });
    }
    Scores scores(positions.size());
    const auto score_one = [&](std::size_t i) {
      scores[i] = engines_[tbb::this_task_arena::current_thread_index()].score(positions[i], stop);
    };
    tbb::parallel_for(std::size_t{0}, positions.size(), score_one, tbb::simple_partitioner());
    return scores;
  }

  static void write_positions(const rows::RowIndex& index, result::Writer& result,
                              const StopFlag& stop) {
    const int moves = index.ending().moves();
    const std::uint64_t band = result.chunk_rows(moves);
    for (std::uint64_t first = 0; first < index.rows(); first += band) {
      stop.check();
      const std::uint64_t last = std::min(first + band, index.rows());
      result.write_bands(moves, first, result::encode_bands(index, first, last, band));
    }
  }

  // As an export has them: an ending of which nothing is selected has datasets too.
  void write_selected(std::size_t ending, result::Writer& result, const StopFlag& stop) const {
    const int moves = indexes()[ending].ending().moves();
    const std::vector<std::uint64_t>& rows = selected_[ending];
    result.write_rows(moves, 0, rows);
    result.write_scores(moves, 0, {});
    const std::uint64_t band = result.chunk_rows(moves);
    for (std::uint64_t first = 0; first == 0 || first < rows.size(); first += band) {
      stop.check();
      std::vector<Point> points;
      const Span some{ending, first, std::min<std::uint64_t>(first + band, rows.size())};
      for (const Position& line : positions_in(some)) {
        points.insert(points.end(), line.moves().begin(), line.moves().end());
      }
      result.write_positions(moves, first, points);
    }
  }

  // Each rank prints its own, at once: a task's report would be lost with a task that fails.
  void warn(std::string line) {
    const std::uint64_t number = ++warnings_;
    if (number > kMaxWarnings) return;
    if (number == kMaxWarnings) line += " Further restarts are not shown.";
    const auto rank = cluster::own_rank();
    cluster::say(rank ? cluster::name_of_rank(*rank, cluster::host_name()) + ": " + line : line);
  }

  void dismiss_engines() {
    for (engine::Engine& engine : engines_) engine.dismiss();
    engines_.clear();
  }

  Rule rule_;
  engine::Settings settings_;
  std::optional<Selection> selection_;
  SelectedRows selected_;
  std::atomic<std::uint64_t> warnings_ = 0;
  std::deque<engine::Engine> engines_;  // for each slot of the arena, whichever thread is in it
  std::optional<ratings::Writer> ratings_;
};

}  // namespace

std::unique_ptr<Stage> make_score_stage(const Plan& plan, SelectedRows selected) {
  return std::make_unique<ScoreStage>(plan, std::move(selected));
}

}  // namespace jouseki::run
