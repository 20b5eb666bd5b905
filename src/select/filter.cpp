#include "select/filter.h"

#include <algorithm>
#include <utility>

#include "rows/sample.h"
#include "select/sampling.h"

namespace jouseki::select {

std::string description_of(const Source& source, const FilterOptions& options) {
  const std::optional<std::string> earlier = source.selection();
  if (options.description.empty()) return earlier.value_or("all");
  return earlier ? *earlier + ", then " + options.description : options.description;
}

Filter::Filter(const Source& source, FilterOptions options, OnProgress on_progress)
    : source_(source),
      options_(std::move(options)),
      candidates_(source, options_, std::move(on_progress)) {}

std::uint64_t Filter::estimate() const {
  std::uint64_t variants = 0;
  if (counts_at_once()) {
    variants = total_of(*candidates_.members());
  } else if (candidates_.size() > 0) {
    const std::uint64_t tried = std::min<std::uint64_t>(candidates_.size(), 4096);
    Numbers probes = rows::draw_sample(candidates_.size(), tried, 0);
    candidates_.keep_members(probes);
    variants = candidates_.size() * probes.size() / tried;
  }
  return std::min(variants, options_.sample.value_or(variants));
}

std::uint64_t Filter::at_most() const {
  const std::optional<CountsByMoves>& matches = candidates_.matches();
  const std::uint64_t all = candidates_.size();
  return std::min({all, matches ? total_of(*matches) : all, options_.sample.value_or(all)});
}

CountsByMoves Filter::count_by_moves() {
  if (options_.sample) return candidates_.count_by_moves(sample());
  if (counts_at_once()) return *candidates_.members();
  CountsByMoves counts{};
  candidates_.scan("Counting", leave_as_it_is, [&](const Batch& batch) {
    counts[batch.moves] += batch.size();
    return true;
  });
  return counts;
}

bool Filter::samples_matches() const { return draws_from_matches(candidates_); }

void Filter::for_each(std::string_view doing, const Prepare& prepare, const Use& use) {
  if (options_.sample) return for_each_sampled(doing, prepare, use);
  candidates_.scan(doing, prepare, [&](const Batch& batch) {
    if (batch.size() > 0) use(batch);
    return true;
  });
}

void Filter::for_each_sampled(std::string_view doing, const Prepare& prepare, const Use& use) {
  // A match comes from the closed form, and may have met no test yet.
  const auto check_and_prepare = [&](Batch& batch) {
    if (samples_matches()) {
      const std::size_t members = candidates_.conditions(batch.moves).members_of(batch).size();
      candidates_.confirm(members == batch.size(), batch.moves);
    }
    prepare(batch);
  };
  const Numbers& chosen = sample();
  std::uint64_t done = 0;
  candidates_.pick(chosen, check_and_prepare, [&](const Batch& batch) {
    use(batch);
    done += batch.size();
    candidates_.report(doing, done, chosen.size());
  });
}

const Numbers& Filter::sample() {
  if (!sample_) sample_ = draw_members(candidates_);
  return *sample_;
}

}  // namespace jouseki::select
