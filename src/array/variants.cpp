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
  const std::vector<Ending>& endings = source.rule().endings();
  const Ending* chosen = source.rule().ending(moves.value_or(source.rule().moves()));
  std::vector<int> lengths;
  for (const Ending& ending : endings) {
    lengths.push_back(ending.moves());
    if (!moves && source.file() && source.file()->variants(ending.moves()) > 0) chosen = &ending;
  }
  if (chosen == nullptr) {
    throw InputError(fmt::format("{} has no ending of that length; moves can be {}",
                                 source.rule().to_string(), fmt::join(lengths, " or ")));
  }
  return *chosen;
}

}  // namespace

Variants::Variants(select::Source source, std::optional<int> moves)
    : source_(std::move(source)),
      rows_(source_.rows_of(choose_ending(source_, moves))),
      index_(ending()) {}

void Variants::check_range(std::uint64_t first, std::uint64_t count) const {
  if (first <= size() && count <= size() - first) return;
  throw std::out_of_range(fmt::format("there are only {} variants", size()));
}

void Variants::read(std::uint64_t first, const Poll& poll, std::span<Point> points) const {
  const std::size_t moves = ending().moves();
  check_range(first, points.size() / moves);
  in_pieces(points.size() / moves, kChunkRows, poll, [&](std::size_t done, std::size_t count) {
    rows_->copy(first + done, points.subspan(done * moves, count * moves));
  });
}

void Variants::pick(std::span<const std::uint64_t> indexes, const Poll& poll,
                    std::span<Point> points) const {
  const std::size_t moves = ending().moves();
  if (!indexes.empty()) check_range(indexes.back(), 1);
  in_pieces(
      indexes.size(), rows_->copies_at_once(), poll, [&](std::size_t done, std::size_t count) {
        rows_->copy_each(indexes.subspan(done, count), points.subspan(done * moves, count * moves));
      });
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
    source_.file()->read_rows(ending().moves(), first, rows.subspan(first, count));
  });
}

void Variants::read_scores(const Poll& poll, std::span<std::int32_t> scores) const {
  in_pieces(scores.size(), kChunkRows, poll, [&](std::size_t first, std::size_t count) {
    std::vector<scores::Score> piece(count);
    source_.file()->read_scores(ending().moves(), first, piece);
    std::ranges::transform(piece, &scores[first], &scores::Score::value);
  });
}

}  // namespace jouseki::array
