// Choosing some of the variants of a rule or a file: by ending, rows, opening, and at random.
//
// The ending, the rows and the opening first narrow them to a few stretches, the candidates. For an
// opening those are the variants whose three innermost stones make some opening, as no other can
// belong to one. A sample draws from the candidates, and a scan skips those that are out of reach.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "board/openings.h"
#include "export/formats/writer.h"
#include "export/rule_or_file.h"

namespace jouseki::exporting {

struct RowRange {
  std::uint64_t first = 0;
  std::optional<std::uint64_t> last;  // which is not included
};

// What the user asks for. Each part that is set narrows it.
struct FilterOptions {
  std::optional<int> moves;
  std::optional<RowRange> rows;
  const Opening* opening = nullptr;
  std::optional<std::uint64_t> sample;
  std::uint64_t seed = 0;
  std::string description;  // of all these, for the file to record. Empty if none is set.
};

// Hears often how many of the rows that a pass goes through are behind it. `doing` is such as
// "Exporting". Calls come one at a time, but on any thread.
using OnProgress =
    std::function<void(std::string_view doing, std::uint64_t done, std::uint64_t total)>;

class Filter {
 public:
  using Prepare = std::function<void(Batch&)>;
  using Use = std::function<void(const Batch&)>;

  // Requires rows that are within one ending of the rule. The source must outlive this.
  Filter(const RuleOrFile& source, const FilterOptions& options, OnProgress on_progress = {});

  // About how many variants there are, without a scan. It is exact unless there is an opening.
  std::uint64_t estimate() const;

  // Exactly how many there are. For a whole opening, that takes a scan.
  CountsByMoves count_by_moves();

  // Gives the variants as a result stores them: to `prepare` on all threads, and then to `use` in
  // row order.
  void for_each(const Prepare& prepare, const Use& use);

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
  std::vector<std::size_t> members_of(const Batch& batch) const;
  void keep_members(Numbers& candidates) const;
  std::optional<Numbers> members_if_at_most(std::uint64_t limit) const;
  Numbers draw() const;
  const Numbers& sample();

  const RuleOrFile& source_;
  FilterOptions options_;
  OnProgress on_progress_;
  std::vector<std::unique_ptr<EndingRows>> endings_;
  std::vector<Stretch> stretches_;
  std::uint64_t candidates_ = 0;
  std::optional<Numbers> sample_;
};

}  // namespace jouseki::exporting
