#include "array/lines.h"

#include <fmt/format.h>

#include "board/key.h"
#include "jouseki/error.h"
#include "rules/opening_cache.h"

namespace jouseki::array {
namespace {

template <class Visit>
void for_each(const Lines& lines, const Poll& poll, Visit visit) {
  in_pieces(lines.size, Lines::kPiece, poll, [&](std::size_t first, std::size_t count) {
    for (std::size_t i = first; i < first + count; ++i) visit(i, lines[i]);
  });
}

}  // namespace

Position Lines::operator[](std::size_t number) const {
  try {
    return {board, std::span(points + number * moves, moves)};
  } catch (const InputError& error) {
    if (size == 1) throw;
    throw InputError(fmt::format("position {}: {}", number, error.what()));
  }
}

void canonical(const Lines& lines, const Poll& poll, std::span<Point> points) {
  for_each(lines, poll, [&](std::size_t i, const Position& line) {
    const Position found = line.canonical();
    std::ranges::copy(found.moves(), points.subspan(i * lines.moves).begin());
  });
}

void values(const Lines& lines, Property property, const Poll& poll,
            std::span<std::uint8_t> found) {
  for_each(lines, poll, [&](std::size_t i, const Position& line) {
    found[i] = value_of(property, pack(stones_of(line), line.size()), lines.board);
  });
}

void openings(const Lines& lines, const std::optional<Rule>& rule, const Poll& poll,
              std::span<std::uint32_t> sets) {
  const Ending any_order(std::vector(lines.moves, lines.board.size()), lines.board);
  const Ending* ending = rule ? rule->ending(lines.moves) : &any_order;
  if (ending == nullptr) {
    throw InputError(fmt::format("the rule has no ending of {} moves", lines.moves));
  }
  in_pieces(lines.size, Lines::kPiece, poll, [&](std::size_t first, std::size_t count) {
    rules::OpeningCache cache(*ending);
    for (std::size_t i = first; i < first + count; ++i) {
      const Position line = lines[i];
      sets[i] = ending->contains(line) ? cache.openings(line.moves()).to_ulong() : 0;
    }
  });
}

void to_text(const Lines& lines, const Poll& poll, std::span<std::string> texts) {
  for_each(lines, poll, [&](std::size_t i, const Position& line) { texts[i] = line.to_string(); });
}

}  // namespace jouseki::array
