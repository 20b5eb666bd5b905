#include "jouseki/result.h"

#include <fmt/format.h>

#include "result/reader.h"

namespace jouseki {

// The name by which the public header knows the reader.
class ResultReader : public result::Reader {
  using Reader::Reader;
};

Result::Result(const std::filesystem::path& run) : reader_(std::make_shared<ResultReader>(run)) {}

const Rule& Result::rule() const { return reader_->rule(); }

std::uint64_t Result::variants(int moves) const { return reader_->variants(moves); }

bool Result::has_positions() const { return reader_->has_positions(); }

std::vector<Position> Result::positions(int moves, std::uint64_t first, std::uint64_t last) const {
  if (first > last || last > variants(moves)) {
    throw InputError(fmt::format("there are no rows {}:{} among the {} variants of {} moves", first,
                                 last, variants(moves), moves));
  }
  std::vector<Point> points((last - first) * moves);
  reader_->read_positions(moves, first, points);
  std::vector<Position> positions;
  positions.reserve(last - first);
  for (std::size_t at = 0; at < points.size(); at += moves) {
    positions.emplace_back(rule().board(), std::span(points).subspan(at, moves));
  }
  return positions;
}

}  // namespace jouseki
