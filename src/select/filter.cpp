#include "select/filter.h"

#include <algorithm>
#include <atomic>
#include <utility>

#include "enumerate/in_order.h"
#include "rows/sample.h"

namespace jouseki::select {
namespace {

// An opening with no more members than this is listed, and sampled from the list. A larger one is
// sampled by trying candidates. The two ways draw different samples, and people publish their
// seeds, so this number must stay.
constexpr std::uint64_t kFewMembers = 100'000;
// The other conditions list up to this many members. Their candidates may be all of a rule, and
// where members are rare among those, trying candidates would take far longer than a scan.
constexpr std::uint64_t kManyMembers = 10'000'000;

void leave_as_it_is(Batch&) {}

// Ascending keys that all the members are among, if the options give any.
std::optional<std::vector<Key>> listed_keys(const Source& source, const FilterOptions& options) {
  if (options.only || !options.score || source.scored()) return options.only;
  std::vector<Key> keys;
  options.scores->for_each([&](Key key, const scores::Score& score) {
    if (options.score->contains(score.value)) keys.push_back(key);
  });
  std::ranges::sort(keys);
  return keys;
}

// The number of variants whose keys are less than this one.
std::uint64_t count_before_key(const EndingRows& variants, Key key) {
  return bisect(variants.size(), [&](std::uint64_t index) {
    std::vector<Point> points(variants.ending().moves());
    variants.copy(index, points);
    return Position(variants.ending().board(), points).key() < key;
  });
}

}  // namespace

std::span<const std::uint64_t> Filter::Stretch::among(const Numbers& numbers) const {
  return {std::ranges::lower_bound(numbers, start),
          std::ranges::lower_bound(numbers, number(indexes.last))};
}

Filter::Filter(const Source& source, FilterOptions options, OnProgress on_progress)
    : source_(source), options_(std::move(options)), on_progress_(std::move(on_progress)) {
  assert(!options_.rows || options_.moves || source.rule().endings().size() == 1);
  assert(!options_.score || source.scored() || options_.scores != nullptr);
  const auto keys = listed_keys(source, options_);
  for (const Ending& ending : source.rule().endings()) {
    if (options_.moves.value_or(ending.moves()) != ending.moves()) continue;
    if (options_.opening != nullptr && ending.moves() < 3) continue;
    endings_.push_back(source.rows_of(ending, keys));
    conditions_[ending.moves()].emplace(ending, options_);
  }
  for (const auto& variants : endings_) add_candidates(*variants);
}

void Filter::add_candidates(const EndingRows& variants) {
  const RowRange rows = options_.rows.value_or(RowRange());
  const std::uint64_t first = variants.count_before(rows.first);
  const std::uint64_t last = rows.last ? variants.count_before(*rows.last) : variants.size();
  const auto add = [&](std::uint64_t from, std::uint64_t to) {
    const Indexes indexes{std::max(from, first), std::min(to, last)};
    if (indexes.first >= indexes.last) return;
    stretches_.push_back({&variants, indexes, candidates_});
    candidates_ += indexes.last - indexes.first;
  };
  if (options_.opening == nullptr) return add(first, last);

  // Black has the centre, White touches it directly or diagonally, and Black has another stone in
  // the 5x5 square. Such a key starts as a direct or an indirect opening's does.
  for (const Opening& opening : {openings().front(), openings().back()}) {
    const Key start = opening.position().key() & Key{0xffff} << 48;
    add(count_before_key(variants, start), count_before_key(variants, start | Key{5 * 5} << 40));
  }
}

std::string Filter::description() const {
  const std::optional<std::string> earlier = source_.selection();
  if (options_.description.empty()) return earlier.value_or("all");
  return earlier ? *earlier + ", then " + options_.description : options_.description;
}

std::uint64_t Filter::estimate() const {
  std::uint64_t variants = candidates_;
  if (options_.sifts() && candidates_ > 0) {
    const std::uint64_t tried = std::min<std::uint64_t>(candidates_, 4096);
    Numbers probes = rows::draw_sample(candidates_, tried, 0);
    keep_members(probes);
    variants = candidates_ * probes.size() / tried;
  }
  return std::min(variants, options_.sample.value_or(variants));
}

CountsByMoves Filter::count_by_moves() {
  CountsByMoves counts{};
  if (options_.sifts() && !options_.sample) {
    scan("Counting", leave_as_it_is, [&](const Batch& batch, const Stretch&) {
      counts[batch.moves] += batch.size();
      return true;
    });
    return counts;
  }
  for (const Stretch& stretch : stretches_) {
    counts[stretch.variants->ending().moves()] +=
        options_.sample ? stretch.among(sample()).size()
                        : stretch.indexes.last - stretch.indexes.first;
  }
  return counts;
}

void Filter::for_each(std::string_view doing, const Prepare& prepare, const Use& use) {
  if (options_.sample) return pick(doing, sample(), prepare, use);
  scan(doing, prepare, [&](const Batch& batch, const Stretch&) {
    if (batch.size() > 0) use(batch);
    return true;
  });
}

void Filter::scan(std::string_view doing, const Prepare& prepare,
                  const std::function<bool(const Batch&, const Stretch&)>& use) const {
  std::atomic<bool> wanted = true;
  for (const Stretch& stretch : stretches_) {
    const EndingRows& variants = *stretch.variants;
    const Conditions& conditions = *conditions_[variants.ending().moves()];
    const std::optional<Reach>& reach = conditions.reach();

    Indexes left = stretch.indexes;
    const auto next = [&]() -> std::optional<Indexes> {
      if (!wanted || left.first >= left.last) return {};
      const Indexes piece = variants.piece_from(left.first, reach);
      if (piece.first >= left.last) return {};
      left.first = std::min(piece.last, left.last);
      return Indexes{piece.first, left.first};
    };
    const auto read = [&](Indexes piece) {
      Batch batch = variants.read(piece, reach);
      add_table(batch);
      if (options_.sifts()) {
        if (batch.indexes.empty()) {
          batch.indexes = all_in({piece.first, piece.first + batch.size()});
        }
        batch.keep(conditions.members_of(batch));
      }
      prepare(batch);
      return std::pair(std::move(batch), piece.last);
    };
    enumerate::in_order_of(next, read, [&](const std::pair<Batch, std::uint64_t>& piece) {
      wanted = wanted && use(piece.first, stretch);
      if (on_progress_) on_progress_(doing, stretch.number(piece.second), candidates_);
    });
  }
}

void Filter::pick(std::string_view doing, const Numbers& candidates, const Prepare& prepare,
                  const Use& use) const {
  std::uint64_t done = 0;
  for (const Stretch& stretch : stretches_) {
    std::span<const std::uint64_t> left = stretch.among(candidates);
    const auto next = [&]() -> std::optional<Batch> {
      if (left.empty()) return {};
      Numbers indexes(std::min(left.size(), Batch::kRows));
      for (std::size_t i = 0; i < indexes.size(); ++i) {
        indexes[i] = stretch.indexes.first + (left[i] - stretch.start);
      }
      left = left.subspan(indexes.size());
      return stretch.variants->pick(indexes);
    };
    const auto prepared = [&](Batch batch) {
      add_table(batch);
      prepare(batch);
      return batch;
    };
    enumerate::in_order_of(next, prepared, [&](const Batch& batch) {
      use(batch);
      done += batch.size();
      if (on_progress_) on_progress_(doing, done, candidates.size());
    });
  }
}

void Filter::add_table(Batch& batch) const {
  if (options_.scores != nullptr) batch.add_scores(*options_.scores, source_.rule().board());
}

void Filter::keep_members(Numbers& candidates) const {
  Numbers members;
  std::size_t seen = 0;
  pick("Sampling", candidates, leave_as_it_is, [&](const Batch& batch) {
    for (const std::size_t i : conditions_[batch.moves]->members_of(batch)) {
      members.push_back(candidates[seen + i]);
    }
    seen += batch.size();
  });
  candidates = std::move(members);
}

std::optional<Filter::Numbers> Filter::members_if_at_most(std::uint64_t limit) const {
  Numbers members;
  scan("Sampling", leave_as_it_is, [&](const Batch& batch, const Stretch& stretch) {
    for (const std::uint64_t index : batch.indexes) members.push_back(stretch.number(index));
    return members.size() <= limit;
  });
  if (members.size() > limit) return {};
  return members;
}

const Filter::Numbers& Filter::sample() {
  if (!sample_) sample_ = draw();
  return *sample_;
}

Filter::Numbers Filter::draw() const {
  const std::uint64_t size = std::min(*options_.sample, candidates_);
  if (!options_.sifts()) return rows::draw_sample(candidates_, size, options_.seed);

  const std::uint64_t listed = options_.sifts_beyond_opening() ? kManyMembers : kFewMembers;
  const auto members = members_if_at_most(std::max(listed, 2 * size));
  if (!members) {
    return rows::draw_sample(candidates_, size, options_.seed,
                             [&](Numbers& drawn) { keep_members(drawn); });
  }
  auto chosen = rows::draw_sample(members->size(), std::min<std::uint64_t>(size, members->size()),
                                  options_.seed);
  for (std::uint64_t& member : chosen) member = (*members)[member];
  return chosen;
}

}  // namespace jouseki::select
