#include "export/filter.h"

#include <fmt/format.h>

#include <algorithm>

#include "board/key.h"
#include "export/opening_cache.h"
#include "export/sample.h"
#include "jouseki/count.h"

namespace jouseki::exporting {
namespace {

// An opening with no more members than this is listed, and sampled from the list. The rest are
// sampled by trying candidates. The two ways draw different samples, so it cannot change.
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

std::string lengths_of(const Rule& rule) {
  std::string text;
  for (const Ending& ending : rule.endings()) {
    if (!text.empty()) text += &ending == &rule.endings().back() ? " or " : ", ";
    text += std::to_string(ending.moves());
  }
  return text;
}

void check(const Rule& rule, const FilterOptions& options) {
  if (options.moves && rule.ending(*options.moves) == nullptr) {
    throw InputError(fmt::format("{} has no ending of that length; --moves can be {}",
                                 rule.to_string(), lengths_of(rule)));
  }
  if (options.sample == 0) throw InputError("--sample needs at least 1 variant");
  if (!options.rows) return;
  if (options.rows->last.value_or(options.rows->first) < options.rows->first) {
    throw InputError("--rows ends before it starts; A:B is the rows from A up to B");
  }
  if (!options.moves && rule.endings().size() > 1) {
    throw InputError(fmt::format("rows count within one ending, and {} has several; add --moves {}",
                                 rule.to_string(), lengths_of(rule)));
  }
  const Ending& ending = *rule.ending(options.moves.value_or(rule.endings().front().moves()));
  const std::uint64_t rows = count(ending).variants;
  if (options.rows->last.value_or(options.rows->first) > rows) {
    throw InputError(
        fmt::format("--rows goes past the end: {} has the rows 0:{}", ending.to_string(), rows));
  }
}

// The number of the listing's variants whose keys are less than this one.
std::uint64_t places_before_key(const EndingRows& listing, Key key) {
  return bisect(listing.size(), [&](std::uint64_t place) {
    return Position(listing.ending().board(), listing.pick({&place, 1}).points).key() < key;
  });
}

}  // namespace

Filter::Filter(const RuleOrFile& source, const FilterOptions& options)
    : source_(source), options_(options) {
  check(source.rule(), options);
  for (const Ending& ending : source.rule().endings()) {
    if (options.moves.value_or(ending.moves()) != ending.moves()) continue;
    if (options.opening != nullptr && ending.moves() < 3) continue;
    listings_.push_back(source.list(ending));
  }
  for (const auto& listing : listings_) add_candidates(*listing);
}

void Filter::add_candidates(const EndingRows& listing) {
  const RowRange rows = options_.rows.value_or(RowRange());
  const std::uint64_t first = listing.places_before(rows.first);
  const std::uint64_t last = rows.last ? listing.places_before(*rows.last) : listing.size();
  const auto add = [&](std::uint64_t from, std::uint64_t to) {
    const Stretch stretch{&listing, std::max(from, first), std::min(to, last)};
    if (stretch.first >= stretch.last) return;
    stretches_.push_back(stretch);
    candidates_ += stretch.last - stretch.first;
  };
  if (options_.opening == nullptr) return add(first, last);

  // Black has the centre, White touches it directly or diagonally, and Black has another stone in
  // the 5x5 square. Such a key starts as a direct or an indirect opening's does.
  for (const Opening& opening : {openings().front(), openings().back()}) {
    const Key start = opening.position().key() & Key{0xffff} << 48;
    add(places_before_key(listing, start), places_before_key(listing, start | Key{5 * 5} << 40));
  }
}

std::string Filter::description() const {
  std::string text;
  if (options_.moves) text += fmt::format(" --moves {}", *options_.moves);
  if (const auto& rows = options_.rows) {
    text +=
        fmt::format(" --rows {}:{}", rows->first, rows->last ? std::to_string(*rows->last) : "");
  }
  if (options_.opening != nullptr) text += fmt::format(" --opening {}", options_.opening->code);
  if (options_.sample)
    text += fmt::format(" --sample {} --seed {}", *options_.sample, options_.seed);
  const std::optional<std::string> earlier = source_.selection();
  if (text.empty()) return earlier.value_or("all");
  return earlier ? *earlier + ", then" + text : text.substr(1);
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
      counts[stretch.listing->ending().moves()] += stretch.last - stretch.first;
    }
  }
  return counts;
}

void Filter::for_each(const std::function<void(Batch&)>& visit) const {
  if (options_.sample) return pick(draw(), visit);

  std::optional<Membership> membership;
  if (options_.opening != nullptr) membership.emplace(source_.rule(), *options_.opening);
  for (const Stretch& stretch : stretches_) {
    stretch.listing->scan(stretch.first, stretch.last, [&](Batch& batch) {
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
      std::vector<std::uint64_t> places;
      for (; next != candidates.end() && *next < end && places.size() < Batch::kRows; ++next) {
        places.push_back(*next - start + stretch.first);
      }
      Batch batch = stretch.listing->pick(places);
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

std::optional<std::vector<std::uint64_t>> Filter::members_if_at_most(std::uint64_t most) const {
  Membership membership(source_.rule(), *options_.opening);
  std::vector<std::uint64_t> members;
  std::uint64_t seen = 0;
  for (const Stretch& stretch : stretches_) {
    const bool whole = stretch.listing->scan(stretch.first, stretch.last, [&](const Batch& batch) {
      for (const auto i : membership.members_of(batch)) members.push_back(seen + i);
      seen += batch.size();
      return members.size() <= most;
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
