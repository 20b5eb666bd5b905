#include "select/candidates.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <utility>

#include "enumerate/in_order.h"
#include "jouseki/error.h"

namespace jouseki::select {
namespace {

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

std::span<const std::uint64_t> Candidates::Stretch::among(const Numbers& numbers) const {
  return {std::ranges::lower_bound(numbers, start),
          std::ranges::lower_bound(numbers, number(indexes.last))};
}

Candidates::Candidates(const Source& source, const FilterOptions& options, OnProgress on_progress,
                       ClosedForm closed_form)
    : source_(source), options_(options), on_progress_(std::move(on_progress)) {
  assert(!options_.rows || options_.moves || source.rule().endings().size() == 1);
  assert(!options_.score || source.scored() || options_.scores != nullptr);
  const auto keys = listed_keys(source, options_);
  for (const Ending& ending : source.rule().endings()) {
    if (options_.moves.value_or(ending.moves()) != ending.moves()) continue;
    if (options_.opening != nullptr && ending.moves() < 3) continue;
    endings_.push_back(source.rows_of(ending, keys));
    conditions_[ending.moves()].emplace(ending, options_);
  }
  for (const auto& variants : endings_) add_stretches(*variants);
  count_at_once(closed_form);
}

void Candidates::add_stretches(const EndingRows& variants) {
  const RowRange rows = options_.rows.value_or(RowRange());
  const std::uint64_t first = variants.count_before(rows.first);
  const std::uint64_t last = rows.last ? variants.count_before(*rows.last) : variants.size();
  const auto add = [&](std::uint64_t from, std::uint64_t to) {
    const Indexes indexes{std::max(from, first), std::min(to, last)};
    if (indexes.first >= indexes.last) return;
    stretches_.push_back({&variants, indexes, size_});
    size_ += indexes.last - indexes.first;
  };
  if (options_.opening == nullptr) return add(first, last);

  // Black has the centre, White touches it directly or diagonally, and Black has another stone in
  // the 5x5 square. Such a key starts as a direct or an indirect opening's does.
  for (const Opening& opening : {openings().front(), openings().back()}) {
    const Key start = opening.position().key() & Key{0xffff} << 48;
    add(count_before_key(variants, start), count_before_key(variants, start | Key{5 * 5} << 40));
  }
}

void Candidates::count_at_once(ClosedForm closed_form) {
  if (!options_.sifts()) {
    members_ = CountsByMoves();
    for (const Stretch& stretch : stretches_) {
      (*members_)[stretch.moves()] += stretch.indexes.last - stretch.indexes.first;
    }
    return;
  }
  // A range of scores picks from a list for a rule, and so it must for a run of that rule.
  if (source_.selection() || options_.only || options_.score) return;
  if (options_.opening == nullptr && !options_.after && !options_.span) return;
  matches_ = CountsByMoves();
  for (const Ending& ending : endings()) {
    const std::optional<counting::Pattern> pattern = options_.pattern(ending);
    if (pattern) (*matches_)[ending.moves()] = closed_form(ending, *pattern);
  }
  if (!options_.rows && !options_.unscored) members_ = matches_;
}

std::vector<Ending> Candidates::endings() const {
  std::vector<Ending> chosen;
  chosen.reserve(endings_.size());
  for (const auto& variants : endings_) chosen.push_back(variants->ending());
  return chosen;
}

std::optional<std::uint64_t> Candidates::number_of(int moves, std::uint64_t index) const {
  const auto own = std::ranges::find_if(stretches_, [&](const Stretch& stretch) {
    return stretch.moves() == moves && index >= stretch.indexes.first &&
           index < stretch.indexes.last;
  });
  if (own == stretches_.end()) return {};
  return own->number(index);
}

CountsByMoves Candidates::count_by_moves(const Numbers& numbers) const {
  CountsByMoves counts{};
  for (const Stretch& stretch : stretches_)
    counts[stretch.moves()] += stretch.among(numbers).size();
  return counts;
}

void Candidates::scan(std::string_view doing, const Prepare& prepare,
                      const std::function<bool(const Batch&)>& use) const {
  std::atomic<bool> wanted = true;
  CountsByMoves found{};
  for (const Stretch& stretch : stretches_) {
    const int moves = stretch.moves();
    if (matches_ && (*matches_)[moves] == 0) continue;
    Indexes left = stretch.indexes;
    const auto next = [&]() -> std::optional<Indexes> {
      if (!wanted || left.first >= left.last) return {};
      const Indexes piece = stretch.variants->piece_from(left.first, conditions(moves).reach());
      if (piece.first >= left.last) return {};
      left.first = std::min(piece.last, left.last);
      return Indexes{piece.first, left.first};
    };
    const auto read = [&](Indexes piece) {
      Batch batch = members_in(*stretch.variants, piece);
      prepare(batch);
      return std::pair(std::move(batch), piece.last);
    };
    enumerate::in_order_of(next, read, [&](const std::pair<Batch, std::uint64_t>& piece) {
      found[moves] += piece.first.size();
      confirm(!matches_ || found[moves] <= (*matches_)[moves], moves);
      wanted = wanted && use(piece.first);
      // A scan skips most candidates, so it goes by the members where it knows how many there are.
      if (members_) {
        report(doing, total_of(found), total_of(*members_));
      } else {
        report(doing, stretch.number(piece.second), size_);
      }
    });
  }
  if (!wanted || !members_) return;
  for (int moves = 1; moves <= kMaxMoves; ++moves)
    confirm(found[moves] == (*members_)[moves], moves);
}

Batch Candidates::members_in(const EndingRows& variants, Indexes piece) const {
  const Conditions& own = conditions(variants.ending().moves());
  Batch batch = variants.read(piece, own.reach());
  add_table(batch);
  if (options_.sifts()) {
    if (batch.indexes.empty()) batch.indexes = all_in({piece.first, piece.first + batch.size()});
    batch.keep(own.members_of(batch));
  }
  return batch;
}

void Candidates::pick(const Numbers& numbers, const Prepare& prepare, const Use& use) const {
  for (const Stretch& stretch : stretches_) {
    std::span<const std::uint64_t> left = stretch.among(numbers);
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
    enumerate::in_order_of(next, prepared, use);
  }
}

void Candidates::add_table(Batch& batch) const {
  if (options_.scores != nullptr) batch.add_scores(*options_.scores, source_.rule().board());
}

void Candidates::keep_members(Numbers& numbers) const {
  Numbers members;
  std::size_t seen = 0;
  pick(numbers, leave_as_it_is, [&](const Batch& batch) {
    for (const std::size_t i : conditions(batch.moves).members_of(batch)) {
      members.push_back(numbers[seen + i]);
    }
    seen += batch.size();
  });
  numbers = std::move(members);
}

void Candidates::confirm(bool agree, int moves) const {
  if (agree) return;
  throw Error(fmt::format(
      "the walk and the closed form disagree about which variants of {} meet the options. This is "
      "a fault of jouseki or of the hardware",
      source_.rule().ending(moves)->to_string()));
}

}  // namespace jouseki::select
