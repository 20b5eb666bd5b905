// A task is a run of rows. It hands their positions to a scorer, which keeps the scores as one
// batch. Positions cost nothing beside an engine's time, so the assembly finds them again.
#include "rate/scores.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/folder.h"
#include "export/export.h"
#include "rate/old_formats.h"
#include "rate/settings.h"
#include "result/encode/band_encoder.h"
#include "result/origin.h"
#include "rows/row_index.h"
#include "run/slices.h"
#include "scoring/scorer.h"

namespace jouseki::rate {
namespace {

using run::Slice;

// The rows of one task, which are taken a piece at a time.
class TaskRows {
 public:
  TaskRows(const run::Plan& plan, std::uint64_t task)
      : left_(run::share_of(plan.counts, task, plan.tasks)) {}

  std::uint64_t left() const {
    std::uint64_t rows = 0;
    for (const Slice& slice : left_) rows += slice.size();
    return rows;
  }

  // At most so many rows, all of one ending. Requires that some are left.
  Slice take(std::uint64_t most) {
    Slice& next = left_.front();
    const Slice piece{next.ending, next.first, std::min(next.last, next.first + most)};
    next.first = piece.last;
    if (next.size() == 0) left_.erase(left_.begin());
    return piece;
  }

 private:
  std::vector<Slice> left_;  // Under a selection, a slice counts among the selected rows.
};

class ScoresProduct : public run::Product {
 public:
  ScoresProduct(const run::RunFolder& folder, const run::Plan& plan, const Rows* selected)
      : Product(folder, plan, "Rating"),
        engine_(Settings::of(plan).engine),
        selected_(selected),
        batches_(folder, plan.fingerprint(), plan.tasks) {
    for (const Ending& ending : plan.rule.endings()) {
      indexes_.emplace_back(ending, plan.depths[indexes_.size()].stored);
    }
  }

  run::Estimate estimate() const override {
    const auto variants = static_cast<double>(plan().variants());
    // Scattered rows hardly compress, and each is in the selection, the result and the table.
    return {plan().selection ? 20e3 + 40 * variants : Product::estimate().bytes + 10 * variants,
            estimated_seconds(engine_.effort, plan().variants())};
  }

  run::Trial try_piece(double where, const StopFlag& stop) override {
    if (!trial_engines_) trial_engines_.emplace(engine_, std::nullopt);
    trial_engines_->score(positions_in(run::one_at(plan().counts, where)), stop);
    return {1 / static_cast<double>(plan().variants())};
  }

  void write_inputs() const override {
    if (selected_ == nullptr) return;
    try {
      check_inputs();
    } catch (const Error&) {
      save_rows(folder(), plan(), *selected_);
    }
  }

  void check_inputs() const override {
    if (plan().selection) load_rows(folder(), plan());
  }

  std::function<void()> compute(std::uint64_t task, const StopFlag& stop) override {
    if (!scorer_) scorer_.emplace(engine_, batches_);
    constexpr std::uint64_t kRowsAtOnce = 1 << 14;
    TaskRows rows(plan(), task);
    const auto next = [&] {
      return rows.left() > 0 ? positions_in(rows.take(kRowsAtOnce)) : std::vector<Position>();
    };
    scorer_->score(task, next, stop);
    return {};
  }

  std::uint64_t check(std::uint64_t task, run::CheckLevel level,
                      const StopFlag& stop) const override {
    return batches_.shards().check(task, level, stop);
  }

  void write_result(const StopFlag& stop, const OnStep& on_step) override {
    if (scorer_) scorer_->dismiss();
    const auto result = begin_result();
    if (plan().selection) {
      result->set("selection", *plan().selection);
    } else {
      write_prefixes(*result, stop);
    }
    write_engine(*result);
    for (std::size_t ending = 0; ending < indexes_.size(); ++ending) {
      if (plan().selection) {
        write_selected(ending, *result, stop);
      } else {
        write_whole(indexes_[ending], *result, stop);
      }
    }
    assemble([&](std::uint64_t task) {
      write_scores(task, *result, stop);
      on_step();
    });

    // The table is written before the result gets its name, because no job writes it afterwards.
    result->close();
    write_table(result->draft_path(), stop);
    result->finish();
  }

  std::optional<std::string> difference(const result::Reader& result) const override {
    if (!is_for(plan(), selection_of(result))) return "it has other variants";
    const std::optional<result::ScoredBy> by = result::scored_by(result);
    if (by && by->command == engine_.command && by->effort == engine_.effort &&
        by->ruleset == engine_.ruleset) {
      return {};
    }
    return "it was rated by another engine, or within other limits";
  }

 private:
  const std::vector<std::uint64_t>& selected(std::size_t ending) {
    if (selected_ == nullptr) selected_ = &(loaded_ = load_rows(folder(), plan()));
    return (*selected_)[ending];
  }

  std::vector<Position> positions_in(const Slice& slice) {
    const rows::RowIndex& index = indexes_[slice.ending];
    if (plan().selection) {
      return index.at(std::span(selected(slice.ending)).subspan(slice.first, slice.size()));
    }
    const std::size_t moves = index.ending().moves();
    std::vector<Point> points(slice.size() * moves);
    index.read(slice.first, points);
    std::vector<Position> positions;
    for (std::size_t at = 0; at < points.size(); at += moves) {
      positions.emplace_back(index.ending().board(), std::span(points).subspan(at, moves));
    }
    return positions;
  }

  void write_engine(result::Writer& result) const {
    result::write_scored_by(result, {engine_.command, engine_.effort, engine_.ruleset});
    if (const auto identity = batches_.engine()) {
      result.set("engine_checksum", fmt::format("{:016x}", identity->program_checksum));
      if (!identity->about.empty()) result.set("engine_about", identity->about);
    }
  }

  static void write_whole(const rows::RowIndex& index, result::Writer& result,
                          const StopFlag& stop) {
    const int moves = index.ending().moves();
    const std::uint64_t band = result.chunk_rows(moves);
    for (std::uint64_t first = 0; first < index.rows(); first += band) {
      stop.check();
      const std::uint64_t last = std::min(first + band, index.rows());
      result.write_bands(moves, first, result::encode_bands(index, first, last, band));
    }
  }

  // An ending of which nothing is selected gets its datasets too, as it does in an export.
  void write_selected(std::size_t ending, result::Writer& result, const StopFlag& stop) {
    const int moves = indexes_[ending].ending().moves();
    const std::vector<std::uint64_t>& rows = selected(ending);
    result.write_rows(moves, 0, rows);
    result.write_scores(moves, 0, {}, {});
    const std::uint64_t band = result.chunk_rows(moves);
    for (std::uint64_t first = 0; first == 0 || first < rows.size(); first += band) {
      stop.check();
      const std::uint64_t last = std::min<std::uint64_t>(first + band, rows.size());
      select::Batch batch;
      for (const Position& line : positions_in({ending, first, last})) batch.add(line);
      result.write_positions(moves, first, batch.points);
    }
  }

  // All the scores of a run have one effort, which its attributes give. So it stores only values.
  void write_scores(std::uint64_t task, result::Writer& result, const StopFlag& stop) const {
    TaskRows rows(plan(), task);
    const auto write = [&](std::span<const scores::Entry> entries) {
      stop.check();
      if (entries.size() > rows.left())
        throw result::DamagedFile(files().path(task), "has a damaged record");
      while (!entries.empty()) {
        const Slice slice = rows.take(entries.size());
        std::vector<scores::Score> scores(slice.size());
        std::ranges::transform(entries.first(slice.size()), scores.begin(), &scores::Entry::score);
        result.write_scores(indexes_[slice.ending].ending().moves(), slice.first, scores, {});
        entries = entries.subspan(slice.size());
      }
    };
    if (!read_bare_values(batches_.shards(), task, rows.left(), write)) batches_.read(task, write);
    if (rows.left() > 0)
      throw result::DamagedFile(files().path(task), "has fewer scores than its task has rows");
  }

  // A link or a read-only file of the table's name is replaced, and not written through.
  void write_table(const std::filesystem::path& result, const StopFlag& stop) const {
    const std::filesystem::path path = folder().path() / result::kRatingsName;
    try_remove(path);
    try {
      io::OutputFile table(path);
      exporting::export_scores(select::Source::open(result), table, stop);
    } catch (const InputError& error) {
      throw Error(error.what());  // The run has failed, and nothing was wrong with the command.
    }
  }

  engine::Settings engine_;
  std::vector<rows::RowIndex> indexes_;  // for each ending
  const Rows* selected_;
  Rows loaded_;
  scoring::RunBatches batches_;
  std::optional<scoring::Scorer> scorer_;
  std::optional<scoring::Pool> trial_engines_;  // A trial keeps nothing, so it has no batches.
};

}  // namespace

std::unique_ptr<run::Product> make_scores(const run::RunFolder& folder, const run::Plan& plan,
                                          const Rows* selected) {
  return std::make_unique<ScoresProduct>(folder, plan, selected);
}

}  // namespace jouseki::rate
