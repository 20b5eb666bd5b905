// Writes a subset in the format of a result: positions, with their rows beside them.
#include <algorithm>

#include "export/formats/writer.h"
#include "result/origin.h"
#include "result/writer.h"

namespace jouseki::exporting {
namespace {

std::vector<result::hdf5::CountRow> count_rows(const Contents& contents) {
  std::vector<result::hdf5::CountRow> counts;
  for (const Ending& ending : contents.rule.endings()) {
    counts.push_back({std::uint64_t(ending.moves()), contents.variants[ending.moves()]});
  }
  return counts;
}

class Hdf5Writer : public Writer {
 public:
  Hdf5Writer(const Contents& contents, io::OutputFile& output)
      : contents_(contents), file_(output.delegate(), contents.rule, count_rows(contents)) {
    file_.set("selection", contents.selection);
    result::write_origin(file_, contents.origin);
    // An ending of which nothing is selected has datasets too, with no rows.
    for (const Ending& ending : contents.rule.endings()) store({.moves = ending.moves()}, 0);
  }

  void write(const Batch& batch) override {
    if (batch.moves != held_.moves) held_ = {.moves = batch.moves};
    held_.append(batch);
    const std::uint64_t chunk = file_.chunk_rows(batch.moves);
    const bool ends = stored_[batch.moves] + held_.size() == contents_.variants[batch.moves];
    const std::size_t ready = ends ? held_.size() : held_.size() - held_.size() % chunk;
    if (ready == 0) return;
    store(held_, ready);
    held_.drop_first(ready);
  }

  void finish() override {
    if (stored_ != contents_.variants) throw Error("the export does not have the variants counted");
    file_.finish();
  }

 private:
  // The batch's first lines, which must end a chunk or the ending.
  void store(const Batch& batch, std::size_t lines) {
    const int moves = batch.moves;
    const std::uint64_t first = stored_[moves];
    file_.write_positions(moves, first, std::span(batch.points).first(lines * moves));
    file_.write_rows(moves, first, std::span(batch.rows).first(lines));
    if (contents_.scored) {
      file_.write_scores(moves, first, std::span(batch.scores).first(lines), contents_.score_parts);
    }
    stored_[moves] += lines;
  }

  const Contents& contents_;
  result::Writer file_;
  Batch held_;
  CountsByMoves stored_{};
};

}  // namespace

std::unique_ptr<Writer> make_hdf5_writer(const Contents& contents, io::OutputFile& file) {
  return std::make_unique<Hdf5Writer>(contents, file);
}

}  // namespace jouseki::exporting
