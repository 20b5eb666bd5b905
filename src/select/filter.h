// Choosing some of the variants of a rule or a file: the members among its candidates, as
// select/candidates.h defines them, or a sample of those.
#pragma once

#include <optional>
#include <string>

#include "select/candidates.h"

namespace jouseki::select {

// How the variants are chosen, from the rule on.
std::string description_of(const Source& source, const FilterOptions& options);

class Filter {
 public:
  // Requires rows that are within one ending of the rule. The source must outlive this.
  Filter(const Source& source, FilterOptions options, OnProgress on_progress = {});
  Filter(const Filter&) = delete;
  Filter& operator=(const Filter&) = delete;

  std::string description() const { return description_of(source_, options_); }

  // Whether the members can be counted with no scan. They can if no option sifts, and if only the
  // ending and a pattern narrow a whole rule or run.
  bool counts_at_once() const { return candidates_.members().has_value(); }
  // How many variants there are, with no scan. It is exact if counts_at_once().
  std::uint64_t estimate() const;
  // No fewer than there are, with no scan. It too is exact if counts_at_once().
  std::uint64_t at_most() const;
  // Exactly how many there are, by a scan if need be.
  CountsByMoves count_by_moves();

  // Whether the variants are a sample that is drawn from the matches of a pattern.
  bool samples_matches() const;

  // Gives the variants as a result stores them: to `prepare` on all threads, and then to `use` in
  // row order. Its progress goes under the name `doing`.
  void for_each(std::string_view doing, const Prepare& prepare, const Use& use);
  // Turns and reorders a batch's lines to start with the position or the opening of the options.
  void turn(Batch& batch) const { candidates_.conditions(batch.moves).turn(batch); }

 private:
  const Numbers& sample();
  void for_each_sampled(std::string_view doing, const Prepare& prepare, const Use& use);

  const Source& source_;
  FilterOptions options_;
  Candidates candidates_;
  std::optional<Numbers> sample_;
};

}  // namespace jouseki::select
