#include "export/filter.h"

#include <algorithm>

#include "export/opening_cache.h"
#include "export/sample.h"

namespace jouseki::exporting {
namespace {

// An opening with no more members than this is listed, and sampled from the list. A larger one is
// sampled by trying candidates. The two ways draw different samples, and people publish their
// seeds, so this number must stay.
constexpr std::uint64_t kFewMembers = 100'000;

// Tells which lines of a batch belong to an opening.
class Membership {
 public:
  Membership(const Rule& rule, const Opening& opening) : rule_(rule), opening_(opening.index()) {}

  // The result lasts until the next call.
  const std::vector<std::size_t>& members_of(const Batch& batch) {
    if (!cache_ || cache_->ending().moves() != batch.moves) {
      cache_.emplace(*rule_.ending(batch.moves));
    }
    members_.clear();
    for (std::size_t i = 0, size = batch.size(); i < size; ++i) {
      if (cache_->openings(batch.line(i))[opening_]) members_.push_back(i);
    }
    return members_;
  }

 private:
  const Rule& rule_;
  int opening_;
  std::optional<OpeningCache> cache_;
  std::vector<std::size_t> members_;
};

// The number of variants whose keys are less than this one.
std::uint64_t count_before_key(const EndingRows& variants, Key key) {
  return bisect(variants.size(), [&](std::uint64_t index) {
    return Position(variants.ending().board(), variants.pick({&index, 1}).points).key() < key;
  });
}

}  // namespace

Filter::Filter(const RuleOrFile& source, const FilterOptions& options)
    : source_(source), options_(options) {
  assert(!options.rows || options.moves || source.rule().endings().size() == 1);
  for (const Ending& ending : source.rule().endings()) {
    if (options.moves.value_or(ending.moves()) != ending.moves()) continue;
    if (options.opening != nullptr && ending.moves() < 3) continue;
    endings_.push_back(source.rows_of(ending));
  }
  for (const auto& variants : endings_) add_candidates(*variants);
}

void Filter::add_candidates(const EndingRows& variants) {
  const RowRange rows = options_.rows.value_or(RowRange());
  const std::uint64_t first = variants.count_before(rows.first);
  const std::uint64_t last = rows.last ? variants.count_before(*rows.last) : variants.size();
  const auto add = [&](std::uint64_t from, std::uint64_t to) {
    const Stretch stretch{&variants, std::max(from, first), std::min(to, last)};
    if (stretch.first >= stretch.last) return;
    stretches_.push_back(stretch);
    candidates_ += stretch.last - stretch.first;
  };
  if (options_.opening == nullptr) return add(first, last);

  // Black has the centre, White touches it directly or diagonally, and Black has another stone in
  // the 5x5 square. Such a key starts as a direct or an indirect opening's does.
  for (const Opening& opening : {openings().front(), openings().back()}) {
    const Key start = opening.position().key() & Key{0xffff} << 48;
    add(count_before_key(variants, start), count_before_key(variants, start | Key{5 * 5} << 40));
  }
}

std::uint64_t Filter::estimate() const {
  std::uint64_t variants = candidates_;
  if (options_.opening != nullptr && candidates_ > 0) {
    const std::uint64_t tried = std::min<std::uint64_t>(candidates_, 4096);
    std::vector<std::uint64_t> probes = draw_sample(candidates_, tried, 0);
    keep_members(probes);
    variants = candidates_ * probes.size() / tried;
  }
  return std::min(variants, options_.sample.value_or(variants));
}

CountsByMoves Filter::count_by_moves() const {
  CountsByMoves counts{};
  if (options_.opening != nullptr || options_.sample) {
    for_each([&](const Batch& batch) { counts[batch.moves] += batch.size(); });
  } else {
    for (const Stretch& stretch : stretches_) {
      counts[stretch.variants->ending().moves()] += stretch.last - stretch.first;
    }
  }
  return counts;
}

void Filter::for_each(const std::function<void(Batch&)>& visit) const {
  if (options_.sample) return pick(draw(), visit);

  std::optional<Membership> membership;
  if (options_.opening != nullptr) membership.emplace(source_.rule(), *options_.opening);
  for (const Stretch& stretch : stretches_) {
    stretch.variants->scan(stretch.first, stretch.last, [&](Batch& batch) {
      if (membership) batch.keep(membership->members_of(batch));
      if (batch.size() > 0) visit(batch);
      return true;
    });
  }
}

void Filter::pick(std::span<const std::uint64_t> candidates,
                  const std::function<void(Batch&)>& visit) const {
  std::uint64_t start = 0;  // the number of the stretch's first candidate
  auto next = candidates.begin();
  for (const Stretch& stretch : stretches_) {
    const std::uint64_t end = start + (stretch.last - stretch.first);
    while (next != candidates.end() && *next < end) {
      std::vector<std::uint64_t> indexes;
      for (; next != candidates.end() && *next < end && indexes.size() < Batch::kRows; ++next) {
        indexes.push_back(*next - start + stretch.first);
      }
      Batch batch = stretch.variants->pick(indexes);
      visit(batch);
    }
    start = end;
  }
}

void Filter::keep_members(std::vector<std::uint64_t>& candidates) const {
  Membership membership(source_.rule(), *options_.opening);
  std::vector<std::uint64_t> members;
  std::size_t seen = 0;
  pick(candidates, [&](const Batch& batch) {
    for (const auto i : membership.members_of(batch)) members.push_back(candidates[seen + i]);
    seen += batch.size();
  });
  candidates = std::move(members);
}

std::optional<std::vector<std::uint64_t>> Filter::members_if_at_most(std::uint64_t limit) const {
  Membership membership(source_.rule(), *options_.opening);
  std::vector<std::uint64_t> members;
  std::uint64_t seen = 0;
  for (const Stretch& stretch : stretches_) {
    const bool whole = stretch.variants->scan(stretch.first, stretch.last, [&](const Batch& batch) {
      for (const auto i : membership.members_of(batch)) members.push_back(seen + i);
      seen += batch.size();
      return members.size() <= limit;
    });
    if (!whole) return {};
  }
  return members;
}

std::vector<std::uint64_t> Filter::draw() const {
  const std::uint64_t size = std::min(*options_.sample, candidates_);
  if (options_.opening == nullptr) return draw_sample(candidates_, size, options_.seed);

  const auto members = members_if_at_most(std::max(kFewMembers, 2 * size));
  if (!members) {
    return draw_sample(candidates_, size, options_.seed,
                       [&](std::vector<std::uint64_t>& drawn) { keep_members(drawn); });
  }
  auto chosen =
      draw_sample(members->size(), std::min<std::uint64_t>(size, members->size()), options_.seed);
  for (std::uint64_t& member : chosen) member = (*members)[member];
  return chosen;
}

}  // namespace jouseki::exporting
