// Which variants of an ending some legal order of moves reaches through a given position.
//
// A variant does if it has the stones of some image of the position, and its other stones fit the
// squares of the later moves.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "board/bitboard.h"
#include "jouseki/rule.h"

namespace jouseki::rules {

class Through {
 public:
  // The cells of each colour's stones in one orientation.
  struct Image {
    Symmetry symmetry;
    std::array<Bitboard, 2> stones;
  };

  // Requires a position of at least one stone, on the ending's board.
  Through(const Ending& ending, const Position& start);

  // All that differ. None if the ending's first moves cannot make the position.
  const std::vector<Image>& images() const { return images_; }

  // Each takes the moves of one of the ending's variants, in any orientation.
  bool reaches(std::span<const Point> variant) const { return find(stones_of(variant)) != nullptr; }
  // A legal line that starts with the position as it was given, and with its moves in that order
  // if that is legal. Requires reaches(variant).
  Position line(std::span<const Point> variant) const;

 private:
  using Colours = std::array<Bitboard, 2>;

  Colours stones_of(std::span<const Point> moves) const;
  const Image* find(const Colours& stones) const;

  Ending ending_;
  Position start_;
  std::vector<Image> images_;
  std::array<std::vector<int>, 2> later_moves_;  // of each colour, from the smallest square up
};

}  // namespace jouseki::rules
