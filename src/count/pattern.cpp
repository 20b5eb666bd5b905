// "Has some image of a position" and "fits some window" each become a sum of simpler conditions
// with signs, by inclusion and exclusion. Unsigned sums wrap around, which does no harm, since each
// final count fits in 64 bits.
#include "count/pattern.h"

#include <algorithm>
#include <numeric>

#include "count/completions.h"
#include "count/overlap.h"
#include "rules/squares.h"

namespace jouseki::counting {
namespace {

constexpr std::uint64_t kMinusOne = ~std::uint64_t{0};

// The positions that have these stones count so many times.
struct StonesTerm {
  StoneSets stones;
  std::uint64_t times;
};

// The positions that lie in these points count so many times.
struct RoomTerm {
  Points room;
  std::uint64_t times;
};

void add_term(std::vector<StonesTerm>& sum, const StoneSets& stones, std::uint64_t times) {
  const auto same = std::ranges::find(sum, stones, &StonesTerm::stones);
  if (same == sum.end()) return sum.push_back({stones, times});
  same->times += times;
  if (same->times == 0) sum.erase(same);
}

// A sum that counts a position once if it has some image of each of `through`, and otherwise not at
// all. It holds for the positions that the group leaves unchanged.
std::vector<StonesTerm> having_images(const std::vector<Position>& through, const Group& group,
                                      int moves) {
  std::vector<StonesTerm> sum = {{StoneSets(), 1}};
  for (const Position& position : through) {
    std::vector<StonesTerm> with_some;
    for (const StoneSets& turned : images_of(position)) {
      // Add the positions that have this image, less those of them that were counted before.
      const StoneSets stones = {group.spread(turned[0]), group.spread(turned[1])};
      const auto add = [&](const StonesTerm& term, std::uint64_t sign) {
        const auto both = merged(term.stones, stones, moves);
        if (both) add_term(with_some, *both, sign * term.times);
      };
      for (const StonesTerm& term : std::vector(with_some)) add(term, kMinusOne);
      for (const StonesTerm& term : sum) add(term, 1);
    }
    sum = std::move(with_some);
  }
  return sum;
}

// The same for lying in some `span` neighbouring columns, or rows. The strips that hold a position
// are consecutive, so they are one more than the overlaps of neighbours that hold it.
std::vector<RoomTerm> fitting_strips(Board board, int span, Points (&lines)(Board, int, int),
                                     const Group& group) {
  std::vector<RoomTerm> sum;
  for (int first = 0; first + span <= board.size(); ++first) {
    sum.push_back({group.shrunk(lines(board, first, first + span)), 1});
    if (first == 0) continue;
    sum.push_back({group.shrunk(lines(board, first, first + span - 1)), kMinusOne});
  }
  return sum;
}

// The matching positions that a group leaves unchanged. Requires the narrowed ending.
std::uint64_t unchanged_matches(const Ending& ending, const Pattern& pattern, const Group& group) {
  const Board board = ending.board();
  const int span = std::min(pattern.span.value_or(board.size()), board.size());
  const std::vector<RoomTerm> across = fitting_strips(board, span, columns, group);
  const std::vector<RoomTerm> up = fitting_strips(board, span, rows, group);
  std::uint64_t positions = 0;
  for (const StonesTerm& term : having_images(pattern.through, group, ending.moves())) {
    const Completions with_stones(ending, term.stones);
    for (const RoomTerm& x : across) {
      for (const RoomTerm& y : up) {
        positions += term.times * x.times * y.times * with_stones.count(x.room & y.room, group);
      }
    }
  }
  return positions;
}

}  // namespace

BySymmetry count_by_symmetry(const Ending& ending, const Pattern& pattern) {
  assert(pattern.span.value_or(1) >= 1);
  BySymmetry variants{};
  const std::optional<Ending> narrow = narrowed(ending, pattern);
  if (!narrow) return variants;

  const std::vector<Group>& groups = Group::all(ending.board());
  std::vector<std::uint64_t> exactly;  // the positions that have a group's symmetries, and no more
  for (const Group& group : groups) {
    std::uint64_t positions = unchanged_matches(*narrow, pattern, group);
    for (std::size_t larger = 0; larger < exactly.size(); ++larger) {
      if (groups[larger].includes(group)) positions -= exactly[larger];
    }
    exactly.push_back(positions);
    variants[group.size()] += positions;
  }
  for (const int symmetries : {1, 2, 4}) variants[symmetries] /= kSymmetries / symmetries;
  return variants;
}

std::uint64_t count_matching(const Ending& ending, const Pattern& pattern) {
  const BySymmetry variants = count_by_symmetry(ending, pattern);
  return std::reduce(variants.begin(), variants.end());
}

std::optional<Ending> narrowed(const Ending& ending, const Pattern& pattern) {
  std::optional<Ending> common = ending;
  for (const Position& start : pattern.through) {
    assert(start.size() > 0 && start.board() == ending.board());
    if (start.size() > ending.moves()) return {};
    if (!rules::start_of(ending, start.size()).contains(start)) return {};
    std::vector<int> sides = ending.squares();
    for (int move = 0; move < start.size(); ++move) {
      sides[move] = ending.board().square_of(start[move]);
    }
    if (std::ranges::count(sides, 1) > 1) return {};
    common = common_ending(*common, Ending(sides, ending.board()));
    if (!common) return {};
  }
  return common;
}

}  // namespace jouseki::counting
