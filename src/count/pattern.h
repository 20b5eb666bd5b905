// How many variants go through given positions and fit a window, in closed form.
// docs/proofs.md has the argument.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "jouseki/rule.h"

namespace jouseki::counting {

// A variant matches a pattern when it meets every part that is set.
struct Pattern {
  // Some legal order of the variant's moves reaches each, as rules::Through says. Each has at least
  // one stone, and is on the ending's board. An opening also fixes the order of its three moves,
  // so its position stands for it only if the ending allows that order.
  std::vector<Position> through{};
  // The stones fit in a square of this side, which is at least 1.
  std::optional<int> span{};
};

// Variants, by how many of the eight symmetries leave them unchanged: 1, 2, 4 or 8.
using BySymmetry = std::array<std::uint64_t, 9>;

BySymmetry count_by_symmetry(const Ending& ending, const Pattern& pattern = {});
std::uint64_t count_matching(const Ending& ending, const Pattern& pattern);

// A variant goes through a position exactly when it has the stones of some image of the position,
// and lies in a narrower ending. This is that ending for all of a pattern's positions, if any
// variant can lie in it.
std::optional<Ending> narrowed(const Ending& ending, const Pattern& pattern);

}  // namespace jouseki::counting
