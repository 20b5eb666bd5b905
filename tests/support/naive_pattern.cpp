#include "support/naive_pattern.h"

#include <rapidcheck.h>

#include <algorithm>
#include <set>

#include "board/cells.h"
#include "support/naive.h"
#include "support/random.h"

namespace jouseki::testing {
namespace {

using Moves = std::array<Point, kMaxMoves>;

// The moves, with each colour's in ascending order.
Moves sorted_moves(std::span<const Point> moves) {
  Moves sorted{};
  std::ranges::copy(moves, sorted.begin());
  for (std::size_t i = 2; i < moves.size(); ++i) {
    for (std::size_t j = i; j >= 2 && sorted[j] < sorted[j - 2]; j -= 2) {
      std::swap(sorted[j], sorted[j - 2]);
    }
  }
  return sorted;
}

Moves least_image(const Position& position) {
  Moves least = sorted_moves(position.moves());
  for (Symmetry g = 1; g < kSymmetries; ++g) {
    least = std::min(least, sorted_moves(image(g, position).moves()));
  }
  return least;
}

// The least and the greatest column, and then the same for rows.
std::array<int, 4> box_of(const Position& position) {
  const Board board = position.board();
  std::array box = {board.size(), 0, board.size(), 0};
  for (const Point point : position.moves()) {
    box = {std::min(box[0], board.column(point)), std::max(box[1], board.column(point)),
           std::min(box[2], board.row(point)), std::max(box[3], board.row(point))};
  }
  return box;
}

int naive_span(const Position& position) {
  const auto [left, right, bottom, top] = box_of(position);
  return std::max(right - left, top - bottom) + 1;
}

// Whether the moves from `move` on have a legal order, in which the first `size` make one of
// `starts`.
bool can_reach(const Ending& ending, Moves line, int move, int size,
               const std::vector<Moves>& starts) {
  if (move == size && std::ranges::count(starts, sorted_moves(std::span(line).first(size))) == 0) {
    return false;
  }
  if (move == ending.moves()) return move >= size;
  for (int other = move; other < ending.moves(); other += 2) {
    std::swap(line[move], line[other]);
    if (ending.board().square_of(line[move]) > ending.squares()[move]) continue;
    if (can_reach(ending, line, move + 1, size, starts)) return true;
  }
  return false;
}

}  // namespace

std::vector<Position> naive_variants(const Ending& ending) {
  const Board board = ending.board();
  std::set<Moves> positions = {Moves()};
  std::vector<Position> variants;
  for (int move = 0; move < ending.moves(); ++move) {
    std::set<Moves> longer;
    for (const Moves& moves : positions) {
      const Position position(board, std::span(moves).first(move));
      for (int point = 0; point < board.points(); ++point) {
        if (position.occupied(point) || board.square_of(point) > ending.squares()[move]) continue;
        longer.insert(least_image(position.after(point)));
      }
    }
    positions = std::move(longer);
  }
  variants.reserve(positions.size());
  for (const Moves& moves : positions) {
    variants.emplace_back(board, std::span(moves).first(ending.moves()));
  }
  return variants;
}

bool naive_matches(const Ending& ending, const counting::Pattern& pattern,
                   const Position& variant) {
  if (pattern.span && naive_span(variant) > *pattern.span) return false;
  return std::ranges::all_of(pattern.through, [&](const Position& start) {
    std::vector<Moves> starts(kSymmetries);
    for (Symmetry g = 0; g < kSymmetries; ++g) starts[g] = sorted_moves(image(g, start).moves());
    return can_reach(ending, sorted_moves(variant.moves()), 0, start.size(), starts);
  });
}

int naive_symmetries(const Position& position) {
  int symmetries = 0;
  for (Symmetry g = 0; g < kSymmetries; ++g) {
    if (sorted_moves(image(g, position).moves()) == sorted_moves(position.moves())) ++symmetries;
  }
  return symmetries;
}

std::uint64_t naive_shapes(const std::vector<Position>& variants) {
  std::set<Moves> shapes;
  for (const Position& variant : variants) {
    std::array<Moves, kSymmetries> in_corner{};
    for (Symmetry g = 0; g < kSymmetries; ++g) {
      const Position turned = image(g, variant);
      const auto [left, right, bottom, top] = box_of(turned);
      in_corner[g] = sorted_moves(turned.moves());
      for (int i = 0; i < turned.size(); ++i) in_corner[g][i] -= turned.board().point(left, bottom);
    }
    shapes.insert(std::ranges::min(in_corner));
  }
  return shapes.size();
}

Ending random_small_ending(std::uint64_t most_variants) {
  // A variant has up to 8 images, each with so many orders of its moves.
  constexpr std::array<std::uint64_t, kMaxMoves + 1> kOrders = {1, 1, 1, 2, 3, 8, 18, 64, 200};
  const int moves = random_int(1, kMaxMoves);
  return random_ending(random_board(), moves, most_variants * kSymmetries * kOrders[moves]);
}

counting::Pattern random_pattern(const Position& variant) {
  counting::Pattern pattern;
  if (random_int(0, 1) == 0) pattern.span = std::max(1, naive_span(variant) + random_int(-1, 3));
  for (int positions = random_int(0, 2); positions > 0; --positions) {
    Moves line = sorted_moves(image(random_int(0, kSymmetries - 1), variant).moves());
    for (int move = 2; move < variant.size(); ++move) {
      std::swap(line[move], line[move - 2 * random_int(0, move / 2)]);
    }
    const int size = random_int(1, random_int(1, variant.size()));
    pattern.through.push_back(random_int(0, 7) == 0
                                  ? random_tied_position(variant.board(), random_int(1, kMaxMoves))
                                  : Position(variant.board(), std::span(line).first(size)));
    RC_LOG() << "through " << pattern.through.back() << '\n';
  }
  RC_LOG() << "span " << pattern.span.value_or(0) << '\n';
  return pattern;
}

}  // namespace jouseki::testing
