#include "verify/stretch.h"

#include <fmt/format.h>
#include <tbb/enumerable_thread_specific.h>

#include <algorithm>
#include <numeric>

#include "enumerate/in_order.h"

namespace jouseki::verify {
namespace {

std::string about_row(int moves, std::uint64_t row, std::string_view what) {
  return fmt::format("row {} of {} {}", row, result::positions_name(moves), what);
}

}  // namespace

std::optional<std::string> Stretch::problem_after(const Stretch& before) const {
  if (!ends_known || !before.ends_known || before.last < first) return {};
  return about_row(moves, first_row, "does not come after the row before it");
}

void Stretch::extend(const Stretch& next) {
  if (const auto problem = next.problem_after(*this)) problems.push_back(*problem);
  problems.insert(problems.end(), next.problems.begin(), next.problems.end());
  problems.resize(std::min(problems.size(), kMaxProblems));
  ends_known = ends_known && next.ends_known;
  last = next.last;
}

Bytes Stretch::pack() const {
  Packer bytes;
  bytes.put(moves).put(first_row).put(ends_known).put(first).put(last).put(problems.size());
  for (const std::string& problem : problems) bytes.put_text(problem);
  return bytes.put(digest).take();
}

Stretch Stretch::unpack(ByteView bytes) {
  Unpacker fields(bytes);
  Stretch stretch{fields.get<int>(), fields.get<std::uint64_t>(), fields.get<bool>(),
                  fields.get<Ranks>(), fields.get<Ranks>()};
  stretch.problems.resize(fields.get<std::size_t>());
  for (std::string& problem : stretch.problems) problem = fields.get_text();
  stretch.digest = fields.get<std::uint64_t>();
  return stretch;
}

void add_stretch(std::uint64_t task, Stretch stretch, Stretches& stretches) {
  Stretch& kept = stretches[task];
  if (kept.problems.empty()) kept = std::move(stretch);
}

// A thread's columns, and the chunks that they came from.
struct StretchCheck::Band {
  std::array<Bytes, kMaxMoves> values;
  std::array<Bytes, kMaxMoves> chunks;
  std::bitset<kMaxMoves> constant;  // the columns that have one point throughout
  std::array<Bytes, kMaxMoves> thinned;
};

StretchCheck::StretchCheck(const result::Reader& result, const Ending& ending)
    : result_(result),
      moves_(ending.moves()),
      row_check_(ending),
      thinning_(row_check_.shape()),
      band_rows_(result.chunk_rows(moves_).value_or(result::kChunkRows)) {
  if (result.selection()) {
    index_.emplace(ending);
  } else {
    prefixes_ = result.prefixes(moves_);
    prefix_ends_ = std::move(prefixes_.counts);
    std::partial_sum(prefix_ends_.begin(), prefix_ends_.end(), prefix_ends_.begin());
  }
}

Stretch StretchCheck::check(std::uint64_t first, std::uint64_t last, bool quick,
                            const StopFlag& stop) const {
  tbb::enumerable_thread_specific<Band> bands;
  std::optional<Stretch> whole;
  enumerate::in_order((last - first - 1) / band_rows_ + 1,
                      [&](std::uint64_t i) {
                        stop.check();
                        const std::uint64_t start = first + i * band_rows_;
                        // While a thread waits for others inside, it must not begin another band in
                        // its buffers.
                        return tbb::this_task_arena::isolate([&] {
                          return check_band(start, std::min(band_rows_, last - start), quick,
                                            bands.local());
                        });
                      },
                      [&](const Stretch& band) {
                        if (whole) return whole->extend(band);
                        whole = band;
                      });
  return *whole;
}

void StretchCheck::load(std::uint64_t first, std::uint64_t rows, Band& band) const {
  for (int column = 0; column < moves_; ++column) band.values[column].resize(band_rows_);
  if (!result_.chunk_rows(moves_)) {
    std::vector<Point> points(rows * moves_);
    result_.read_positions(moves_, first, points);
    for (std::size_t i = 0; i < points.size(); ++i) band.values[i % moves_][i / moves_] = points[i];
    return;
  }
  for (int column = 0; column < moves_; ++column) {
    Bytes chunk = result_.read_chunk(moves_, first, column);
    if (chunk == band.chunks[column]) continue;  // as the first columns mostly are
    band.chunks[column].clear();
    Bytes& values = band.values[column];
    if (!result::unpack_chunk(chunk, values)) throw result_.damaged_chunk(moves_, first, column);
    band.constant[column] = std::equal(values.begin() + 1, values.end(), values.begin());
    band.chunks[column] = std::move(chunk);
  }
}

void StretchCheck::test_checksums(std::uint64_t first) const {
  for (int column = 0; column < moves_; ++column) {
    if (result::chunk_is_intact(result_.read_chunk(moves_, first, column))) continue;
    throw result_.damaged_chunk(moves_, first, column);
  }
}

std::optional<RowFault> StretchCheck::first_fault(Band& band, std::uint64_t rows) const {
  if (!result_.selection() && thinning_.pays()) {
    const std::size_t kept =
        thinning_.thin(columns_of(band.values), rows, band.thinned, band.constant);
    if (!row_check_.first_fault(columns_of(band.thinned), kept)) return {};
  }
  return row_check_.first_fault(columns_of(band.values), rows);
}

Stretch StretchCheck::check_band(std::uint64_t first, std::uint64_t rows, bool quick,
                                 Band& band) const {
  Stretch stretch{moves_, first};
  try {
    if (quick && result_.chunk_rows(moves_)) {
      test_checksums(first);
    } else {
      load(first, rows, band);
    }
  } catch (const Error& error) {
    stretch.problems.emplace_back(error.what());
  }
  if (quick || !stretch.problems.empty()) return stretch;

  if (const auto fault = first_fault(band, rows)) {
    stretch.problems.push_back(about_row(moves_, first + fault->row, fault->what));
    return stretch;
  }
  const Columns columns = columns_of(band.values);
  stretch.ends_known = true;
  stretch.first = row_check_.ranks(columns, 0);
  stretch.last = row_check_.ranks(columns, rows - 1);
  if (index_) {
    check_row_numbers(columns, rows, stretch);
  } else {
    check_filing(columns, rows, stretch);
  }
  return stretch;
}

// Rows ascend, so all of a prefix's rows start with it if its first and its last do.
void StretchCheck::check_filing(const Columns& columns, std::uint64_t rows,
                                Stretch& stretch) const {
  const Board board = result_.rule().board();
  const std::uint64_t end = stretch.first_row + rows;
  std::size_t prefix =
      std::ranges::upper_bound(prefix_ends_, stretch.first_row) - prefix_ends_.begin();
  for (std::uint64_t row = stretch.first_row; row < end; row = prefix_ends_[prefix++]) {
    for (const std::uint64_t edge : {row, std::min(end, prefix_ends_.at(prefix)) - 1}) {
      const Ranks ranks = row_check_.ranks(columns, edge - stretch.first_row);
      for (int i = 0; i < prefixes_.depth; ++i) {
        if (ranks[i] == rank_in_order(board, prefixes_.stones[prefix * prefixes_.depth + i]))
          continue;
        return stretch.problems.push_back(about_row(
            moves_, edge,
            fmt::format("does not start with prefix {}, which the counts file it under", prefix)));
      }
    }
  }
}

void StretchCheck::check_row_numbers(const Columns& columns, std::uint64_t rows,
                                     Stretch& stretch) const {
  std::vector<std::uint64_t> numbers(rows);
  result_.read_rows(moves_, stretch.first_row, numbers);
  const std::vector<Position> expected = index_->at(numbers);
  for (std::uint64_t row = 0; row < rows; ++row) {
    for (int move = 0; move < moves_; ++move) {
      if (columns[move][row] == expected[row][move]) continue;
      return stretch.problems.push_back(about_row(
          moves_, stretch.first_row + row, fmt::format("is not row {} of the rule", numbers[row])));
    }
  }
}

}  // namespace jouseki::verify
