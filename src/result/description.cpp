#include "result/description.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <utility>

namespace jouseki::result {
namespace {

// Each is for the names that hold its first part. The first that fits counts.
constexpr auto kDescriptions = std::to_array<std::pair<std::string_view, const char*>>({
    {"/counts", "The number of variants in each ending, by its moves."},
    {"/tally",
     "The number of variants with each combination of moves and properties. One that has no "
     "variant is left out."},
    {"/positions/",
     "One variant to a row and one move to a column, Black first. A point is row * board_size + "
     "column, from a1 = 0. 255 is no point, and means that the data is missing."},
    {"/point_order", "The points from the centre outward, the order that defines canonical form."},
    {"/stones", "The first points of the canonical positions under each prefix, in row order."},
    {"/count", "The variants under each prefix. A running sum gives their rows in /positions."},
    {"/scores/",
     "The score for Black of each row of /positions. A forced win or loss in m moves is 30000 - m "
     "or its negative. -2147483648 means that there is no score."},
    {"/verdicts/",
     "1 where the score is a verdict, which holds whatever the margin, and 0 where it is a number. "
     "A verdict's score is 29500 if Black wins, -29500 if White wins, and 0 if it is even."},
    {"/effort_nodes/",
     "The most nodes that the engine could search for each score. 0 means no such limit is known."},
    {"/effort_ms/",
     "The most milliseconds that the engine had for each score. 0 means no such limit is known."},
    {"/rows/", "For each row of /positions, its row among all the variants of the ending."},
    {"/segments",
     "The files that hold the positions, each with the rows that it has of an ending. Read "
     "/positions from those files, as this one has none."},
});

}  // namespace

void describe(const hdf5::Dataset& dataset, std::string_view name) {
  const auto* found = std::ranges::find_if(
      kDescriptions, [&](const auto& entry) { return name.find(entry.first) != name.npos; });
  assert(found != kDescriptions.end());
  dataset.set("description", std::string(found->second));
}

}  // namespace jouseki::result
