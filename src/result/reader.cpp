#include "result/reader.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <utility>

#include "base/file.h"
#include "base/folder.h"
#include "base/text.h"
#include "base/typed_error.h"
#include "tally/closed_form.h"

namespace jouseki::result {
namespace {

namespace fs = std::filesystem;
using hdf5::Type;

// Far above what we write. They keep a foreign file from claiming all the memory.
constexpr std::uint64_t kMaxPrefixes = 1 << 27;
constexpr std::uint64_t kMaxTallyRows = 1 << 20;
constexpr std::uint64_t kMaxChunkRows = 1 << 26;

void check_segments(const SegmentTable& split) {
  try {
    for (const SegmentId& segment : split.segments()) split.open(segment);
  } catch (const DamagedFile& damage) {
    throw DamagedFile(
        fmt::format("{}. Copy that segment again, or resume the run to compute it", damage.what()));
  }
}

}  // namespace

fs::path find_result(const fs::path& run) {
  const std::string name = printable(run.string());
  std::error_code unreadable;
  const bool folder = fs::is_directory(run, unreadable);
  fs::path path = folder ? run / kResultName : run;
  if (folder && is_absent(path)) {
    throw TypedError(NoResult{run}, name + " has no " + kResultName);
  }
  try {
    const File readable(path, O_RDONLY | O_NONBLOCK);
  } catch (const Error& error) {
    throw InputError(error.what());
  }
  // A file with a result's name that is not HDF5 is a damaged result, and opening it will say so.
  if (path.filename() != kResultName && !hdf5::File::is_hdf5(path)) {
    throw InputError(name + " is not an HDF5 file; give a run's folder or its " + kResultName);
  }
  return path;
}

Reader::Reader(const fs::path& run, Segments segments)
    : path_(find_result(run)),
      file_(hdf5::File::open(path_)),
      rule_(read_rule()),
      selection_(file_.text("selection")),
      counts_(read_counts()) {
  if (file_.integer("format_version") != kOneFileFormat) {
    split_ = std::make_unique<SegmentTable>(path_, file_, rule_, counts_);
    if (segments == Segments::checked) check_segments(*split_);
    return;
  }
  const bool rated = file_.text(kEngineAttribute).has_value();
  if (rated && !has_scores()) throw damaged("its scores are gone");
  if (file_.has("/positions")) {
    open_positions();
  } else if (variants() > 0 && (selection_ || rated || file_.integer("has_positions") == 1)) {
    throw damaged("its positions are gone");
  }
}

std::vector<hdf5::CountRow> Reader::read_counts() const {
  const hdf5::Dataset table = file_.dataset("/counts");
  if (table.shape().size() != 1 || table.shape()[0] > rule_.endings().size()) {
    throw damaged("/counts does not have one row for each ending");
  }
  std::vector<hdf5::CountRow> counts(table.shape()[0]);
  table.read(Type::count_row, 0, counts.size(), counts.data());
  for (const auto& [moves, variants] : counts) {
    if (moves > kMaxMoves || rule_.ending(static_cast<int>(moves)) == nullptr ||
        std::ranges::count(counts, moves, &hdf5::CountRow::moves) > 1) {
      throw damaged(fmt::format("/counts has a stray row for {} moves", moves));
    }
  }
  return counts;
}

void Reader::open_positions() {
  for (const auto& [moves, variants] : counts_) {
    if (variants == 0) continue;
    const auto length = static_cast<int>(moves);
    hdf5::Dataset stored = dataset(positions_name(length), Type::uint8, {variants, moves});
    auto chunk_rows = stored.column_chunk_rows();
    if (chunk_rows > kMaxChunkRows) chunk_rows.reset();
    positions_.emplace(length, Positions{std::move(stored), chunk_rows});
  }
}

Rule Reader::read_rule() const {
  const auto format = file_.integer("format_version");
  const auto rule = file_.text("rule");
  const auto size = file_.integer("board_size");
  const std::string name = printable(path_.string());
  if (format > kSplitFormat) {
    throw InputError(
        fmt::format("{} has format {}, and this version reads up to {}; upgrade jouseki", name,
                    *format, kSplitFormat));
  }
  if (file_.integer("segment_of")) {
    throw InputError(name + " is one segment of a split result; give the run's folder");
  }
  if (format < kOneFileFormat || !rule || !size) {
    throw TypedError(ForeignFile(), name + " is an HDF5 file, but not one of jouseki's results");
  }
  const auto text_of = [&](const char* attribute) { return file_.text(attribute).value_or(""); };
  if (const auto sum = file_.integer("text_checksum"); sum && sum != text_checksum(text_of)) {
    throw damaged("its text attributes fail their checksum");
  }
  try {
    return Rule::parse(*rule, Board(static_cast<int>(*size)));
  } catch (const InputError& error) {
    throw damaged(fmt::format("its rule is wrong: {}", error.what()));
  }
}

std::uint64_t Reader::variants() const {
  std::uint64_t total = 0;
  for (const hdf5::CountRow& row : counts_) total += row.variants;
  return total;
}

bool Reader::has_scores() const { return file_.has("/scores"); }

scores::Parts Reader::score_parts() const {
  scores::Parts parts = scores::Parts::of({.effort = effort_of_run()});
  return parts |= {file_.has("/verdicts"), file_.has("/effort_nodes"), file_.has("/effort_ms")};
}

scores::Effort Reader::effort_of_run() const {
  return {static_cast<std::uint64_t>(file_.integer(kNodesAttribute).value_or(0)),
          static_cast<std::uint64_t>(file_.integer(kMillisecondsAttribute).value_or(0))};
}

std::vector<Point> Reader::point_order() const {
  std::vector<Point> order(rule_.board().points());
  dataset("/point_order", Type::uint8, {order.size()})
      .read(Type::uint8, 0, order.size(), order.data());
  return order;
}

hdf5::Shape Reader::prefixes_shape(int moves) const {
  hdf5::Shape shape = file_.dataset(prefix_stones_name(moves)).shape();
  if (shape.size() != 2 || shape[0] > kMaxPrefixes || shape[1] >= std::uint64_t(moves)) {
    throw damaged(prefix_stones_name(moves) + " has the wrong shape");
  }
  return shape;
}

StoredPrefixes Reader::prefixes(int moves) const {
  const hdf5::Shape shape = prefixes_shape(moves);
  StoredPrefixes stored{static_cast<int>(shape[1]), std::vector<Point>(shape[0] * shape[1]),
                        std::vector<std::uint64_t>(shape[0])};
  dataset(prefix_stones_name(moves), Type::uint8, shape)
      .read(Type::uint8, 0, shape[0], stored.stones.data());
  dataset(prefix_counts_name(moves), Type::uint64, {shape[0]})
      .read(Type::uint64, 0, shape[0], stored.counts.data());
  return stored;
}

std::optional<tally::Tally> Reader::tally() const {
  if (!file_.has(kTallyName)) return {};
  const hdf5::Dataset table = file_.dataset(kTallyName);
  if (table.shape().size() != 1 || table.shape()[0] > kMaxTallyRows) {
    throw damaged(fmt::format("{} has the wrong shape", kTallyName));
  }
  const std::vector<std::string> columns = table.columns();
  const auto by = tally::properties_in(columns);
  if (!by) throw damaged(fmt::format("{} has the wrong columns", kTallyName));
  auto found = tally::Tally::of_cells(*by, table.read_table());
  if (!found) throw damaged(fmt::format("{} has a row that is empty or out of place", kTallyName));
  if (table.integer("checksum") != tally_checksum(found->cells())) {
    throw damaged(fmt::format("{} fails its checksum", kTallyName));
  }
  if (const auto how = tally::disagreement(*found, rule_.endings())) {
    throw damaged(fmt::format("{} {}", kTallyName, *how));
  }
  return found;
}

void Reader::read_positions(int moves, std::uint64_t first, std::span<Point> points) const {
  if (points.empty()) return;
  const std::uint64_t last = first + points.size() / moves;
  const std::uint64_t band_rows = chunk_rows(moves).value_or(0);
  if (band_rows == 0) {
    return positions(moves).dataset.read(Type::uint8, first, last - first, points.data());
  }
  tbb::parallel_for(first / band_rows, (last - 1) / band_rows + 1, [&](std::uint64_t band) {
    const std::uint64_t start = band * band_rows;
    const std::uint64_t end = std::min(last, start + band_rows);
    Bytes values(band_rows);
    for (int column = 0; column < moves; ++column) {
      if (!unpack_chunk(read_chunk(moves, start, column), values)) {
        throw damaged_chunk(moves, start, column);
      }
      const Point* from = values.data();
      Point* to = points.data() + column;
      for (std::uint64_t row = std::max(first, start); row < end; ++row) {
        to[(row - first) * moves] = from[row - start];
      }
    }
  });
}

void Reader::read_rows(int moves, std::uint64_t first, std::span<std::uint64_t> rows) const {
  dataset(rows_name(moves), Type::uint64, {variants(moves)})
      .read(Type::uint64, first, rows.size(), rows.data());
}

void Reader::read_scores(int moves, std::uint64_t first, std::span<scores::Score> scores) const {
  const auto read = [&](const std::string& name, Type type, auto& column) {
    column.resize(scores.size());
    dataset(name, type, {variants(moves)}).read(type, first, column.size(), column.data());
  };
  std::vector<std::int32_t> values;
  std::vector<std::uint8_t> verdicts;
  std::vector<std::uint64_t> nodes;
  std::vector<std::uint64_t> milliseconds;
  read(scores_name(moves), Type::int32, values);
  if (file_.has("/verdicts")) read(verdicts_name(moves), Type::uint8, verdicts);
  if (file_.has("/effort_nodes")) read(nodes_name(moves), Type::uint64, nodes);
  if (file_.has("/effort_ms")) read(milliseconds_name(moves), Type::uint64, milliseconds);

  const scores::Effort of_run = effort_of_run();
  for (std::size_t i = 0; i < scores.size(); ++i) {
    scores[i] = {values[i],
                 !verdicts.empty() && verdicts[i] == 1 && values[i] != kNoScore,
                 {nodes.empty() ? of_run.nodes : nodes[i],
                  milliseconds.empty() ? of_run.milliseconds : milliseconds[i]}};
  }
}

std::optional<std::uint64_t> Reader::chunk_rows(int moves) const {
  if (!split_ || variants(moves) == 0) return positions(moves).chunk_rows;
  return split_->holding(moves, 0).extent_of(moves).chunk_rows;
}

Bytes Reader::read_chunk(int moves, std::uint64_t first, int column) const {
  if (!split_) return positions(moves).dataset.read_chunk(first, column);
  return split_->open(split_->holding(moves, first))->read_chunk(moves, first, column);
}

Error Reader::damaged_chunk(int moves, std::uint64_t first, int column) const {
  return DamagedFile(
      split_ ? split_->holding(moves, first).path : path_,
      fmt::format("is damaged: the chunk of {} at row {}, column {} fails its checksum",
                  positions_name(moves), first, column));
}

void Reader::check_data(const StopFlag& stop) const {
  point_order();
  tally();
  for (const hdf5::CountRow& ending : counts_) {
    const auto moves = static_cast<int>(ending.moves);
    if (!selection_) prefixes(moves);
    if (positions_.contains(moves)) check_positions(moves, stop);
    check_scores(moves, stop);
    if (!selection_) continue;
    for (std::uint64_t first = 0; first < ending.variants; first += kChunkRows, stop.check()) {
      std::vector<std::uint64_t> rows(std::min(kChunkRows, ending.variants - first));
      read_rows(moves, first, rows);
    }
  }
}

void Reader::check_scores(int moves, const StopFlag& stop) const {
  if (!has_scores()) return;
  for (std::uint64_t first = 0; first < variants(moves); first += kChunkRows, stop.check()) {
    std::vector<scores::Score> scores(std::min(kChunkRows, variants(moves) - first));
    read_scores(moves, first, scores);
  }
}

// Our own chunks need not be inflated for it, which would take many times as long.
void Reader::check_positions(int moves, const StopFlag& stop) const {
  const std::optional<std::uint64_t> band_rows = chunk_rows(moves);
  const std::uint64_t step = band_rows.value_or(kChunkRows);
  for (std::uint64_t first = 0; first < variants(moves); first += step, stop.check()) {
    if (!band_rows) {
      std::vector<Point> points(std::min(step, variants(moves) - first) * moves);
      read_positions(moves, first, points);
      continue;
    }
    for (int column = 0; column < moves; ++column) {
      if (!chunk_is_intact(read_chunk(moves, first, column))) {
        throw damaged_chunk(moves, first, column);
      }
    }
  }
}

Error Reader::damaged(const std::string& how) const {
  return DamagedFile(path_, "is damaged: " + how);
}

hdf5::Dataset Reader::dataset(const std::string& name, Type type, const hdf5::Shape& shape) const {
  hdf5::Dataset found = file_.dataset(name);
  if (!found.has_type(type)) throw damaged(name + " holds the wrong type of number");
  if (found.shape() != shape) {
    throw damaged(fmt::format("{} has shape ({}), where its counts need ({})", name,
                              fmt::join(found.shape(), ", "), fmt::join(shape, ", ")));
  }
  return found;
}

const Reader::Positions& Reader::positions(int moves) const {
  const auto found = positions_.find(moves);
  if (found != positions_.end()) return found->second;
  throw InputError(fmt::format("{} stores no positions of {} moves{}", printable(path_.string()),
                               moves, has_positions() ? "" : "; its run only counted"));
}

}  // namespace jouseki::result
