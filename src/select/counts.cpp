#include "select/counts.h"

#include <fmt/format.h>
#include <tbb/enumerable_thread_specific.h>

#include "base/typed_error.h"
#include "base/units.h"
#include "enumerate/prefixes.h"
#include "jouseki/count.h"
#include "rows/prefix_table.h"
#include "tally/closed_form.h"
#include "tally/walk.h"

namespace jouseki::select {
namespace {

using tally::Tally;

// Each takes a core some minutes at most. A longer tally should be a run, which can stop and
// resume.
constexpr std::uint64_t kMaxWalked = 100'000'000'000;
constexpr std::uint64_t kMaxRows = 1'000'000'000;
// The walk tallies about so many variants in the time that it takes to look at one row.
constexpr std::uint64_t kWalkedPerRow = 500;

std::vector<Ending> endings_of(const Rule& rule, const FilterOptions& options) {
  if (options.moves) return {*rule.ending(*options.moves)};
  return rule.endings();
}

// The prefixes go in rounds of some tenths of a second, with the progress between them.
Tally walk(const Ending& ending, const Properties& by,
           const std::function<void(std::uint64_t variants)>& on_round) {
  constexpr std::uint64_t kRoundVariants = 1 << 30;
  const rows::PrefixTable table =
      rows::count_prefixes(ending, enumerate::deepest_within(ending, enumerate::kUsualPrefixes));
  Tally tally(by);
  for (std::size_t first = 0, last = 0; first < table.prefixes.size(); first = last) {
    std::uint64_t variants = 0;
    while (last < table.prefixes.size() && variants < kRoundVariants)
      variants += table.counts[last++];
    tally += tally::tally_under(ending, std::span(table.prefixes).subspan(first, last - first), by)
                 .tally;
    on_round(variants);
  }
  if (const auto how = tally::disagreement(tally, {&ending, 1})) {
    throw Error("the walk " + *how + ". This is a fault of jouseki or of the hardware");
  }
  return tally;
}

// Takes a tally of whole endings, and keeps what the ending and the span of the options leave.
Tally narrowed(const Tally& whole, const FilterOptions& options, const Properties& by) {
  Tally tally(by);
  whole.for_each([&](int moves, const tally::Values& values, std::uint64_t variants) {
    const int span = values[Property::span];
    if (moves == options.moves.value_or(moves) && span <= options.span.value_or(span)) {
      tally.add(moves, values, variants);
    }
  });
  return tally;
}

Tally in_closed_form(std::span<const Ending> endings, const FilterOptions& options,
                     const Properties& by) {
  Tally tally(by);
  for (const Ending& ending : endings) {
    const std::optional<counting::Pattern> pattern = options.pattern(ending);
    if (pattern) tally += tally::tally_in_closed_form(ending, by, *pattern);
  }
  return tally;
}

Tally by_moves(Filter& filter) {
  const CountsByMoves counts = filter.count_by_moves();
  Tally tally;
  for (int moves = 1; moves <= kMaxMoves; ++moves) tally.add(moves, {}, counts[moves]);
  return tally;
}

Tally row_by_row(Filter& filter, Board board, const Properties& by) {
  tbb::enumerable_thread_specific<Tally> tallies(by);
  const auto add = [&](const Batch& batch) {
    Tally& tally = tallies.local();
    for (std::size_t i = 0; i < batch.size(); ++i) {
      tally.add(batch.moves, {by, pack(batch.stones(i, board), batch.moves), board}, 1);
    }
  };
  filter.for_each("Tallying", add, [](const Batch&) {});
  Tally all(by);
  for (const Tally& tally : tallies) all += tally;
  return all;
}

}  // namespace

Tally tally_of(const Source& source, const FilterOptions& options, const Properties& by,
               const OnProgress& on_progress) {
  const std::vector<Ending> endings = endings_of(source.rule(), options);
  const bool by_pattern = !source.selection() && !options.rows && !options.only && !options.score &&
                          !options.unscored && !options.sample;
  // A tally of whole endings by these properties has the answer, if the pattern is at most a span.
  const bool by_span = by_pattern && !options.after && options.opening == nullptr;
  Properties needed = by;
  if (options.span && !Tally(by).has(Property::span)) needed.push_back(Property::span);

  const auto stored = source.file() != nullptr ? source.file()->tally() : std::nullopt;
  if (by_span && stored && std::ranges::all_of(needed, std::bind_front(&Tally::has, &*stored))) {
    return narrowed(*stored, options, by);
  }

  Filter filter(source, options, on_progress);
  if (by_pattern && std::ranges::all_of(by, tally::has_closed_form)) {
    return in_closed_form(endings, options, by);
  }

  std::uint64_t all = 0;
  for (const Ending& ending : endings) all += count(ending).variants;
  const std::uint64_t chosen = filter.at_most();
  if (by_span && all <= kMaxWalked && all / kWalkedPerRow <= chosen) {
    std::uint64_t done = 0;
    const auto on_round = [&](std::uint64_t variants) {
      if (on_progress) on_progress("Tallying", done += variants, all);
    };
    Tally whole(needed);
    for (const Ending& ending : endings) whole += walk(ending, needed, on_round);
    return narrowed(whole, options, by);
  }

  if (chosen > kMaxRows && (!by.empty() || !filter.counts_at_once() || options.sample)) {
    throw TypedError(
        TooManyToTally{by_span ? needed : Properties()},
        fmt::format("this has to go through {}{}, which takes too long to do here",
                    filter.counts_at_once() ? "" : "up to ", counted(chosen, "variant")));
  }
  return by.empty() ? by_moves(filter) : row_by_row(filter, source.rule().board(), by);
}

}  // namespace jouseki::select
