#include "select/conditions.h"

#include <algorithm>
#include <utility>

#include "result/format.h"
#include "rules/opening_cache.h"

namespace jouseki::select {

Conditions::Conditions(const Ending& ending, const FilterOptions& options)
    : ending_(ending), options_(options) {
  std::vector<rules::Through> positions;
  if (options.after) positions.push_back(after_.emplace(ending, *options.after));
  if (options.opening != nullptr) {
    positions.emplace_back(ending, options.opening->position(ending.board()));
  }
  if (ending.moves() > 1 && (!positions.empty() || options.span)) {
    reach_.emplace(ending.moves(), std::move(positions), options.span);
  }
}

std::vector<std::size_t> Conditions::members_of(const Batch& batch) const {
  std::vector<std::size_t> members;
  const std::size_t size = batch.size();
  std::optional<rules::OpeningCache> cache;
  if (options_.opening != nullptr && size > 0) cache.emplace(ending_);
  const int opening = cache ? options_.opening->index() : 0;
  const bool looks_further = options_.sifts_beyond_opening();
  for (std::size_t i = 0; i < size; ++i) {
    if (cache && !cache->openings(batch.line(i))[opening]) continue;
    if (!looks_further || admits(batch, i)) members.push_back(i);
  }
  return members;
}

bool Conditions::admits(const Batch& batch, std::size_t line) const {
  const std::int32_t score = batch.scores.empty() ? result::kNoScore : batch.scores[line].value;
  const bool scored = score != result::kNoScore;
  if (options_.unscored && scored) return false;
  if (options_.score && !(scored && options_.score->contains(score))) return false;
  const Stones stones = batch.stones(line, ending_.board());
  if (options_.span && cells_in_window(*options_.span, stones, batch.moves).empty()) return false;
  if (after_ && !after_->reaches(batch.line(line))) return false;
  return !options_.only || std::ranges::binary_search(*options_.only, key_of(stones, batch.moves));
}

void Conditions::turn(Batch& members) const {
  const bool by_opening = options_.opening != nullptr && (!after_ || options_.after->size() < 3);
  if (!by_opening && !after_) return;
  for (std::size_t i = 0; i < members.size(); ++i) {
    const Position line = by_opening ? rules::line_through(*options_.opening, ending_,
                                                           {ending_.board(), members.line(i)})
                                           .value()
                                     : after_->line(members.line(i));
    std::ranges::copy(line.moves(), &members.points[i * members.moves]);
  }
}

}  // namespace jouseki::select
