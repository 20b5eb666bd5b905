// Choosing some of the variants of a rule or a file.
//
// A member is a variant that meets all the options. To find the members, the filter first narrows
// the variants to candidates, which lie in a few stretches of rows:
//   - The ending and the rows give the stretches directly.
//   - Under an opening, a candidate's three innermost stones make some opening.
//   - Under a list of variants or a range of scores, a candidate is on the list or in the table.
// A sample draws from the candidates, and a scan tests each of them that is in reach.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "select/conditions.h"
#include "select/source.h"

namespace jouseki::select {

// A number for each ending, by its moves.
using CountsByMoves = std::array<std::uint64_t, kMaxMoves + 1>;

// Hears often how many of the rows that a pass goes through are behind it. `doing` is such as
// "Exporting". Calls come one at a time, but on any thread.
using OnProgress =
    std::function<void(std::string_view doing, std::uint64_t done, std::uint64_t total)>;

class Filter {
 public:
  using Prepare = std::function<void(Batch&)>;
  using Use = std::function<void(const Batch&)>;

  // Requires rows that are within one ending of the rule. The source must outlive this.
  Filter(const Source& source, FilterOptions options, OnProgress on_progress = {});
  Filter(const Filter&) = delete;
  Filter& operator=(const Filter&) = delete;

  // How the variants are chosen, from the rule on.
  std::string description() const;

  // About how many variants there are, without a scan. It is exact unless the options sift.
  std::uint64_t estimate() const;

  // Exactly how many there are. If the options sift, that takes a scan.
  CountsByMoves count_by_moves();

  // Gives the variants as a result stores them: to `prepare` on all threads, and then to `use` in
  // row order. Its progress goes under the name `doing`.
  void for_each(std::string_view doing, const Prepare& prepare, const Use& use);
  // Turns and reorders a batch's lines to start with the position or the opening of the options.
  void turn(Batch& batch) const { conditions_[batch.moves]->turn(batch); }

 private:
  using Numbers = std::vector<std::uint64_t>;

  // Candidates are numbered from 0, through all the stretches.
  struct Stretch {
    const EndingRows* variants;
    Indexes indexes;
    std::uint64_t start;  // the number of the first

    std::uint64_t number(std::uint64_t index) const { return start + (index - indexes.first); }
    // Those of some ascending numbers that are its own.
    std::span<const std::uint64_t> among(const Numbers& numbers) const;
  };

  void add_candidates(const EndingRows& variants);
  // Goes on for as long as `use` returns true.
  void scan(std::string_view doing, const Prepare& prepare,
            const std::function<bool(const Batch&, const Stretch&)>& use) const;
  void pick(std::string_view doing, const Numbers& candidates, const Prepare& prepare,
            const Use& use) const;
  void add_table(Batch& batch) const;
  void keep_members(Numbers& candidates) const;
  std::optional<Numbers> members_if_at_most(std::uint64_t limit) const;
  Numbers draw() const;
  const Numbers& sample();

  const Source& source_;
  FilterOptions options_;
  OnProgress on_progress_;
  std::vector<std::unique_ptr<EndingRows>> endings_;
  std::array<std::optional<Conditions>, kMaxMoves + 1> conditions_;  // by the ending's moves
  std::vector<Stretch> stretches_;
  std::uint64_t candidates_ = 0;
  std::optional<Numbers> sample_;
};

}  // namespace jouseki::select
