#include "array/variants.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <stdexcept>
#include <utility>

namespace jouseki::array {
namespace {

using result::kChunkRows;

// A few milliseconds' look-ups.
constexpr std::size_t kLookUps = 1 << 10;

Ending choose_ending(const select::Source& source, std::optional<int> moves) {
  const std::vector<Ending>& endings = source.rule.endings();
  const Ending* chosen = source.rule.ending(moves.value_or(source.rule.moves()));
  std::vector<int> lengths;
  for (const Ending& ending : endings) {
    lengths.push_back(ending.moves());
    if (!moves && source.file && source.file->variants(ending.moves()) > 0) chosen = &ending;
  }
  if (chosen == nullptr) {
    throw InputError(fmt::format("{} has no ending of that length; moves can be {}",
                                 source.rule.to_string(), fmt::join(lengths, " or ")));
  }
  source.check_count(*chosen);
  return *chosen;
}

}  // namespace

Variants::Variants(select::Source source, std::optional<int> moves)
    : source_(std::move(source)), index_(choose_ending(source_, moves)) {}

std::uint64_t Variants::size() const {
  return source_.is_subset() ? source_.file->variants(ending().moves()) : index_.rows();
}

void Variants::check_range(std::uint64_t first, std::uint64_t count) const {
  if (first <= size() && count <= size() - first) return;
  throw std::out_of_range(fmt::format("there are only {} variants", size()));
}

void Variants::read(std::uint64_t first, const Poll& poll, std::span<Point> points) const {
  const std::size_t moves = ending().moves();
  check_range(first, points.size() / moves);
  in_pieces(points.size() / moves, kChunkRows, poll, [&](std::size_t done, std::size_t count) {
    const std::span<Point> piece = points.subspan(done * moves, count * moves);
    if (source_.is_subset()) return read_stored(first + done, piece);
    index_.read(first + done, piece);
  });
}

void Variants::read_stored(std::uint64_t first, std::span<Point> points) const {
  source_.file->read_positions(ending().moves(), first, points);
  if (std::ranges::max(points) >= ending().board().points()) {
    throw result::DamagedFile(source_.file->path(), "is damaged: a point is off the board");
  }
}

void Variants::pick(std::span<const std::uint64_t> indexes, const Poll& poll,
                    std::span<Point> points) const {
  assert(std::ranges::is_sorted(indexes));
  if (!indexes.empty()) check_range(indexes.back(), 1);
  if (source_.is_subset()) return pick_stored(indexes, poll, points.data());
  in_pieces(indexes.size(), kLookUps, poll, [&](std::size_t first, std::size_t count) {
    Point* out = &points[first * ending().moves()];
    for (const Position& line : index_.at(indexes.subspan(first, count))) {
      out = std::ranges::copy(line.moves(), out).out;
    }
  });
}

// Each chunk is read once.
void Variants::pick_stored(std::span<const std::uint64_t> indexes, const Poll& poll,
                           Point* out) const {
  const std::size_t moves = ending().moves();
  std::vector<Point> window;
  for (auto index = indexes.begin(); index != indexes.end();) {
    poll();
    const std::uint64_t first = *index;
    const auto end =
        std::lower_bound(index, indexes.end(), first - first % kChunkRows + kChunkRows);
    window.resize((end[-1] - first + 1) * moves);
    read_stored(first, window);
    for (; index != end; ++index) out = std::copy_n(&window[(*index - first) * moves], moves, out);
  }
}

void Variants::find_rows(const Lines& lines, const Poll& poll, std::span<std::int64_t> rows) const {
  if (lines.moves != ending().moves()) {
    throw InputError(fmt::format("these variants have {} moves, and the positions have {}",
                                 ending().moves(), lines.moves));
  }
  in_pieces(lines.size, kLookUps, poll, [&](std::size_t first, std::size_t count) {
    std::vector<Key> keys;
    for (std::size_t i = first; i < first + count; ++i) {
      const Position line = lines[i];
      rows[i] = ending().contains(line) ? std::ssize(keys) : kNoRow;
      if (rows[i] != kNoRow) keys.push_back(line.key());
    }
    const std::vector<std::uint64_t> found = index_.rows_of(keys);
    for (std::int64_t& row : rows.subspan(first, count)) {
      if (row != kNoRow) row = static_cast<std::int64_t>(found[row]);
    }
  });
}

void Variants::read_rows(const Poll& poll, std::span<std::uint64_t> rows) const {
  in_pieces(rows.size(), kChunkRows, poll, [&](std::size_t first, std::size_t count) {
    source_.file->read_rows(ending().moves(), first, rows.subspan(first, count));
  });
}

void Variants::read_scores(const Poll& poll, std::span<std::int32_t> scores) const {
  in_pieces(scores.size(), kChunkRows, poll, [&](std::size_t first, std::size_t count) {
    source_.file->read_scores(ending().moves(), first, scores.subspan(first, count));
  });
}

}  // namespace jouseki::array
