// The variants of a source that may meet some options, and ways to go through them.
//
// A member is a variant that meets all the options, apart from a sample. The members are among the
// candidates, which lie in a few stretches of rows:
//   - The ending and the rows give the stretches directly.
//   - Under an opening, a candidate's three innermost stones make some opening.
//   - Under a list of variants or a range of scores, a candidate is on the list or in the table.
// Candidates are numbered from 0, through all the stretches.
//
// A match is a variant of a chosen ending that meets the opening, the position and the span. A
// closed form counts the matches, so it counts the members too if no other option is set.
#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "select/conditions.h"
#include "select/source.h"

namespace jouseki::select {

using Numbers = std::vector<std::uint64_t>;

// A number for each ending, by its moves.
using CountsByMoves = std::array<std::uint64_t, kMaxMoves + 1>;

inline std::uint64_t total_of(const CountsByMoves& counts) {
  return std::reduce(counts.begin(), counts.end());
}

// Hears often how many of the rows that a pass goes through are behind it. `doing` is such as
// "Exporting". Calls come one at a time, but on any thread.
using OnProgress =
    std::function<void(std::string_view doing, std::uint64_t done, std::uint64_t total)>;

// A batch goes to the first on any thread, and then to the second in row order.
using Prepare = std::function<void(Batch&)>;
using Use = std::function<void(const Batch&)>;

inline void leave_as_it_is(Batch&) {}

class Candidates {
 public:
  using ClosedForm = decltype(&counting::count_matching);

  // Requires rows that are within one ending of the rule. The source and the options must outlive
  // this. Tests give a faulty closed form, to see that it is found out.
  Candidates(const Source& source, const FilterOptions& options, OnProgress on_progress = {},
             ClosedForm closed_form = counting::count_matching);

  const FilterOptions& options() const { return options_; }
  std::vector<Ending> endings() const;
  const Conditions& conditions(int moves) const { return *conditions_[moves]; }
  std::uint64_t size() const { return size_; }

  // Nothing unless the options have a pattern, and the candidates are rows of whole endings.
  const std::optional<CountsByMoves>& matches() const { return matches_; }
  // Nothing if it takes a scan to count them.
  const std::optional<CountsByMoves>& members() const { return members_; }

  // The number of the variant at an index of the source, if it is a candidate.
  std::optional<std::uint64_t> number_of(int moves, std::uint64_t index) const;
  // Requires ascending numbers, as do the functions below.
  CountsByMoves count_by_moves(const Numbers& numbers) const;

  // Gives the members, for as long as `use` returns true. It tests each candidate that is in reach.
  // Throws Error if it finds other counts than members().
  void scan(std::string_view doing, const Prepare& prepare,
            const std::function<bool(const Batch&)>& use) const;
  // Gives the candidates that have these numbers.
  void pick(const Numbers& numbers, const Prepare& prepare, const Use& use) const;
  void keep_members(Numbers& numbers) const;

  void report(std::string_view doing, std::uint64_t done, std::uint64_t total) const {
    if (on_progress_) on_progress_(doing, done, total);
  }
  // Throws Error unless the closed form and the rows of an ending agree.
  void confirm(bool agree, int moves) const;

 private:
  struct Stretch {
    const EndingRows* variants;
    Indexes indexes;
    std::uint64_t start;  // the number of the first

    int moves() const { return variants->ending().moves(); }
    std::uint64_t number(std::uint64_t index) const { return start + (index - indexes.first); }
    // Those of some ascending numbers that are its own.
    std::span<const std::uint64_t> among(const Numbers& numbers) const;
  };

  void add_stretches(const EndingRows& variants);
  void count_at_once(ClosedForm closed_form);
  Batch members_in(const EndingRows& variants, Indexes piece) const;
  void add_table(Batch& batch) const;

  const Source& source_;
  const FilterOptions& options_;
  OnProgress on_progress_;
  std::vector<std::unique_ptr<EndingRows>> endings_;
  std::array<std::optional<Conditions>, kMaxMoves + 1> conditions_;  // by the ending's moves
  std::vector<Stretch> stretches_;
  std::uint64_t size_ = 0;
  std::optional<CountsByMoves> matches_;
  std::optional<CountsByMoves> members_;
};

}  // namespace jouseki::select
