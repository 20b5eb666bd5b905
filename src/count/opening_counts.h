// How many of an ending's variants belong to each of the 26 openings, without visiting them.
//
// An opening lies in the central 5x5 square. So a variant's openings depend only on its inner
// stones, provided that the outer ones fit the squares that the first three moves leave. We list
// the inner arrangements up to symmetry, and count the ways to add outer stones to each by
// Burnside's lemma, over the symmetries that leave the arrangement as it is.
#pragma once

#include <array>
#include <cstdint>

#include "rules/belonging.h"

namespace jouseki::counting {

struct OpeningCounts {
  std::array<std::uint64_t, kOpenings> each{};
  std::uint64_t any = 0;  // A variant can belong to several.

  void add(rules::OpeningSet openings, std::uint64_t variants = 1);
  OpeningCounts& operator+=(const OpeningCounts& other);
  friend bool operator==(const OpeningCounts&, const OpeningCounts&) = default;
};

// Counts the variants that are also in `within`, by their openings in `ending`. Requires endings
// of the same length and board.
OpeningCounts count_by_opening(const Ending& ending, const Ending& within);

}  // namespace jouseki::counting
