// Which variants a user asks for.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "board/openings.h"
#include "count/pattern.h"
#include "scores/table.h"

namespace jouseki::select {

struct RowRange {
  std::uint64_t first = 0;
  std::optional<std::uint64_t> last;  // which is not included
};

// Both ends are included.
struct ScoreRange {
  std::optional<int> least;
  std::optional<int> most;

  bool contains(int score) const {
    return score >= least.value_or(score) && score <= most.value_or(score);
  }
};

// Each part that is set narrows it.
struct FilterOptions {
  std::optional<int> moves;
  std::optional<RowRange> rows;
  const Opening* opening = nullptr;
  std::optional<Position> after;
  std::optional<int> span;
  std::optional<std::vector<Key>> only;  // ascending
  std::optional<ScoreRange> score;
  bool unscored = false;
  std::optional<std::uint64_t> sample;
  std::uint64_t seed = 0;

  const scores::Table* scores = nullptr;  // They go on top of any scores of the source.
  std::string description;  // of all these, for the file to record. Empty if none is set.

  // What the opening, the position and the span ask of an ending. Nothing if they leave no variant
  // because its squares do not allow the opening's moves in their order, which no pattern can say.
  std::optional<counting::Pattern> pattern(const Ending& ending) const;

  // Whether some part but the opening has to look at each variant.
  bool sifts_beyond_opening() const { return after || span || only || score || unscored; }
  bool sifts() const { return opening != nullptr || sifts_beyond_opening(); }
  // Whether any part may leave variants out.
  bool narrows() const { return moves || rows || sample || sifts(); }
};

}  // namespace jouseki::select
