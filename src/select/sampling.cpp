#include "select/sampling.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <bit>
#include <map>

#include "rows/match_sampler.h"
#include "rows/row_index.h"
#include "rows/sample.h"

namespace jouseki::select {
namespace {

constexpr std::string_view kSampling = "Sampling";

// An opening with no more members than this is listed, and sampled from the list. A larger one is
// sampled by trying candidates.
constexpr std::uint64_t kFewMembers = 100'000;
// The other conditions list up to this many members. Their candidates may be all of a rule, and
// where members are rare among those, trying candidates would take far longer than a scan.
constexpr std::uint64_t kManyMembers = 10'000'000;
// So few matches can all be collected by drawing, in spite of the repeats.
constexpr std::uint64_t kFewMatches = 10'000;
// About so many attempts at a match take the time of finding one candidate.
constexpr std::uint64_t kAttemptsPerLookUp = 4;

std::optional<Numbers> members_if_at_most(const Candidates& candidates, std::uint64_t limit) {
  if (candidates.members() && total_of(*candidates.members()) > limit) return {};
  Numbers members;
  candidates.scan(kSampling, leave_as_it_is, [&](const Batch& batch) {
    for (const std::uint64_t index : batch.indexes) {
      members.push_back(candidates.number_of(batch.moves, index).value());
    }
    return members.size() <= limit;
  });
  if (members.size() > limit) return {};
  return members;
}

Numbers draw_from_list(const Numbers& members, std::uint64_t size, std::uint64_t seed) {
  size = std::min<std::uint64_t>(size, members.size());
  Numbers chosen = rows::draw_sample(members.size(), size, seed);
  for (std::uint64_t& member : chosen) member = members[member];
  return chosen;
}

// Draws until it has `size` members, or has made so many draws. Its progress is the members so far.
Numbers draw_until(const Candidates& candidates, std::uint64_t size, const rows::Draw& draw,
                   bool gives_only_members, std::uint64_t most_draws = rows::DrawLimits().in_all) {
  std::uint64_t found = 0;
  const auto keep = [&](Numbers& drawn) {
    if (!gives_only_members) candidates.keep_members(drawn);
    found += drawn.size();
    candidates.report(kSampling, found, size);
  };
  const std::uint64_t at_once = std::max<std::uint64_t>(4096, size / 100);
  return rows::draw_distinct(size, draw, keep, {.at_once = at_once, .in_all = most_draws});
}

// The first places, which the keys of all those rows share. Requires that there is such a row.
Position shared_start(const rows::RowIndex& index, const RowRange& rows) {
  const Key first = index.at(rows.first).key();
  const Key last = index.at(rows.last.value_or(index.rows()) - 1).key();
  const Position lowest = Position::from_key(first, index.ending().board());
  return lowest.first(std::min(std::countl_zero(first ^ last) / 8, lowest.size()));
}

// Draws matches, and gives the numbers of those that are candidates.
class MatchDraw {
 public:
  MatchDraw(const Candidates& candidates, SplitMix64& random)
      : candidates_(candidates), random_(random) {
    const FilterOptions& options = candidates.options();
    for (const Ending& ending : candidates.endings()) {
      const std::optional<counting::Pattern> pattern = options.pattern(ending);
      if (!pattern) continue;
      const rows::RowIndex& index = indexes_.emplace(ending.moves(), ending).first->second;
      sampler_.add(ending, *pattern,
                   options.rows ? shared_start(index, *options.rows) : Position());
    }
  }

  std::uint64_t positions() const { return sampler_.positions(); }

  Numbers operator()(std::uint64_t draws) const {
    // Each draw has a generator of its own, so the number of threads changes nothing.
    Numbers drawn(draws);
    for (std::uint64_t& seed : drawn) seed = random_.next();
    tbb::parallel_for(std::size_t{0}, drawn.size(), [&](std::size_t i) {
      SplitMix64 random(drawn[i]);
      drawn[i] = sampler_.draw(random);
    });
    std::ranges::sort(drawn);              // Neighbours share the work of finding their rows.
    std::map<int, std::vector<Key>> keys;  // by moves
    for (const Key key : drawn) keys[stones_in(key)].push_back(key);
    Numbers numbers;
    for (const auto& [moves, own] : keys) {
      for (const std::uint64_t row : indexes_.at(moves).rows_of(own)) {
        const std::optional<std::uint64_t> number = candidates_.number_of(moves, row);
        candidates_.confirm(number || candidates_.options().rows, moves);
        if (number) numbers.push_back(*number);
      }
    }
    return numbers;
  }

 private:
  const Candidates& candidates_;
  rows::MatchSampler sampler_;
  SplitMix64& random_;
  std::map<int, rows::RowIndex> indexes_;  // by moves
};

Numbers sample_of_matches(const Candidates& candidates, std::uint64_t size) {
  const std::uint64_t most = std::min(total_of(*candidates.matches()), candidates.size());
  size = std::min(size, most);
  if (size == 0) return {};
  SplitMix64 random(candidates.options().seed);
  if (2 * size > most && most > kFewMatches) {
    return draw_from_list(members_if_at_most(candidates, most).value(), size, random.next());
  }
  const MatchDraw matches(candidates, random);
  if (matches.positions() == 0) return {};
  if (candidates.members()) return draw_until(candidates, size, std::cref(matches), true);

  const rows::Draw draw = matches.positions() <= kAttemptsPerLookUp * candidates.size()
                              ? std::cref(matches)
                              : rows::numbers_below(candidates.size(), random);
  // The members may be common, and then drawing is quick, or few, and then listing is. So try both
  // in turn with ever more effort. A scan passes several members in the time of one draw.
  for (std::uint64_t draws = std::max<std::uint64_t>(4096, 4 * size);; draws *= 4) {
    Numbers sample = draw_until(candidates, size, draw, false, draws);
    if (sample.size() == size) return sample;
    const std::uint64_t listed = std::min(16 * draws, std::max(kManyMembers, 2 * size));
    if (const auto members = members_if_at_most(candidates, listed)) {
      return draw_from_list(*members, size, random.next());
    }
  }
}

}  // namespace

Numbers draw_members(const Candidates& candidates) {
  const FilterOptions& options = candidates.options();
  const std::uint64_t size = std::min(*options.sample, candidates.size());
  if (!options.sifts()) return rows::draw_sample(candidates.size(), size, options.seed);
  if (draws_from_matches(candidates)) return sample_of_matches(candidates, size);

  const std::uint64_t listed = options.sifts_beyond_opening() ? kManyMembers : kFewMembers;
  if (const auto members = members_if_at_most(candidates, std::max(listed, 2 * size))) {
    return draw_from_list(*members, size, options.seed);
  }
  SplitMix64 random(options.seed);
  return draw_until(candidates, size, rows::numbers_below(candidates.size(), random), false);
}

bool draws_from_matches(const Candidates& candidates) {
  const FilterOptions& options = candidates.options();
  return options.sample && (options.after || options.span) && candidates.matches();
}

}  // namespace jouseki::select
