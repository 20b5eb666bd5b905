#include "rules/through.h"

#include <algorithm>

#include "rules/squares.h"

namespace jouseki::rules {

Through::Through(const Ending& ending, const Position& start) : ending_(ending), start_(start) {
  const int size = start.size();
  const std::vector<int>& squares = ending.squares();
  if (size > ending.moves() || !start_of(ending, size).contains(start)) return;
  const Board board = ending.board();
  for (int move = 0; move < size; ++move) {
    if (board.square_of(start[move]) <= squares[move]) continue;
    start_ = start_of(ending, size).in_move_order(start);
  }
  for (int move = size; move < ending.moves(); ++move) {
    if (squares[move] == 1 && start.occupied(board.centre())) return;
    later_moves_[move % 2].push_back(move);
  }
  for (std::vector<int>& moves : later_moves_) {
    std::ranges::stable_sort(moves, {}, [&](int move) { return squares[move]; });
  }
  for (Symmetry g = 0; g < kSymmetries; ++g) {
    const Colours stones = stones_of(image(g, start).moves());
    if (std::ranges::count(images_, stones, &Image::stones) == 0) images_.push_back({g, stones});
  }
}

Position Through::line(std::span<const Point> variant) const {
  const Colours stones = stones_of(variant);
  const Image* found = find(stones);
  assert(found != nullptr);
  std::array<Point, kMaxMoves> moves{};
  std::ranges::copy(start_.moves(), moves.begin());
  for (const int colour : {0, 1}) {
    Bitboard others = stones[colour] - found->stones[colour];
    for (const int move : later_moves_[colour]) {
      moves[move] = point_of(ending_.board(), image(inverse(found->symmetry), others.take_first()));
    }
  }
  return {ending_.board(), std::span(moves).first(variant.size())};
}

Through::Colours Through::stones_of(std::span<const Point> moves) const {
  Colours stones;
  for (std::size_t move = 0; move < moves.size(); ++move) {
    stones[move % 2] |= Bitboard::of(cell_of(ending_.board(), moves[move]));
  }
  return stones;
}

const Through::Image* Through::find(const Colours& stones) const {
  const auto fits = [&](const Image& start, int colour) {
    if (!(start.stones[colour] - stones[colour]).empty()) return false;
    Bitboard others = stones[colour] - start.stones[colour];
    for (const int move : later_moves_[colour]) {
      const int side = ending_.squares()[move];
      if (others.take_first() >= side * side) return false;
    }
    return true;
  };
  const auto found = std::ranges::find_if(
      images_, [&](const Image& start) { return fits(start, 0) && fits(start, 1); });
  return found == images_.end() ? nullptr : &*found;
}

}  // namespace jouseki::rules
