// The stage that has an engine score every variant of a rule, or of a selection.
//
// A task is a run of rows, and its shard holds only their scores. Positions cost nothing beside an
// engine's time, so the assembly finds them again.
#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/launcher.h"
#include "base/progress.h"
#include "cluster/link.h"
#include "cluster/work.h"
#include "result/encode/band_encoder.h"
#include "run/stages/row_stage.h"
#include "score_files/writer.h"
#include "scoring/engine_record.h"
#include "scoring/pool.h"

namespace jouseki::run {
namespace {

using Scores = std::vector<std::int32_t>;

// The rows that are in memory at a time. Their scores are one record of a shard.
constexpr std::uint64_t kRecordRows = 1 << 14;

// Each rank prints its own lines, at once: a task's report would be lost with a task that fails.
void say_as_this_rank(const std::string& line) {
  const auto rank = cluster::own_rank();
  say(rank ? cluster::name_of_rank(*rank, host_name()) + ": " + line : line);
}

class ScoreStage : public RowStage {
 public:
  ScoreStage(const Plan& plan, SelectedRows selected, std::optional<RunFolder> folder)
      : RowStage(plan),
        rule_(plan.rule),
        settings_(plan.engine.value()),
        selection_(plan.selection),
        selected_(std::move(selected)),
        folder_(std::move(folder)),
        engines_(settings_, folder_ ? recorded_engine(*folder_) : std::nullopt, say_as_this_rank) {}

  std::uint64_t compute(std::uint64_t task, ShardWriter& shard, const StopFlag& stop) override {
    std::uint64_t variants = 0;
    for (const Span& rows : records_of(task)) {
      const Scores scores = engines_.score(positions_in(rows), stop);
      shard.add(bytes_of(std::span(scores)));
      variants += scores.size();
    }
    if (const auto& identity = engines_.identity(); identity && !recorded_) record(*identity);
    return variants;
  }

  Sample sample(double where, const StopFlag& stop) override {
    engines_.score(positions_in(row_at(where)), stop);
    return {share_of_rows(1)};
  }

  void begin_assembly(result::Writer& result, const RunFolder& folder,
                      const StopFlag& stop) override {
    engines_.dismiss();
    if (selection_) {
      result.set("selection", selection_->description);
    } else {
      RowStage::begin_assembly(result, folder, stop);
    }
    result.set("engine", settings_.command);
    if (settings_.nodes) result.set("engine_nodes", std::int64_t(*settings_.nodes));
    if (settings_.turn_ms) result.set("engine_turn_ms", std::int64_t(*settings_.turn_ms));
    if (settings_.ruleset) result.set("engine_game", std::string(name_of(*settings_.ruleset)));
    if (const auto identity = recorded_engine(folder)) {
      result.set("engine_checksum", fmt::format("{:016x}", identity->program_checksum));
      if (!identity->about.empty()) result.set("engine_about", identity->about);
    }
    for (std::size_t ending = 0; ending < indexes().size(); ++ending) {
      if (selection_) {
        write_selected(ending, result, stop);
      } else {
        write_positions(indexes()[ending], result, stop);
      }
    }

    ratings_.emplace(folder.ratings(), rule_, settings_.ruleset_or_renju());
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
  void record(const engine::Identity& identity) {
    const RunFolder& folder = folder_.value();
    const std::vector<bool> done = folder.shards(name_of(Product::scores), tasks()).present();
    if (record_engine(folder, identity) && std::ranges::count(done, true) > 0) {
      say("The finished tasks have no record of their engine, so it is taken to be this one.");
    }
    recorded_ = true;
  }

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

  Rule rule_;
  engine::Settings settings_;
  std::optional<Selection> selection_;
  SelectedRows selected_;
  std::optional<RunFolder> folder_;
  engine::Pool engines_;
  bool recorded_ = false;
  std::optional<score_files::Writer> ratings_;
};

}  // namespace

std::unique_ptr<Stage> make_score_stage(const Plan& plan, SelectedRows selected,
                                        std::optional<RunFolder> folder) {
  return std::make_unique<ScoreStage>(plan, std::move(selected), std::move(folder));
}

}  // namespace jouseki::run
