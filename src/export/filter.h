// Choosing some of the variants of a rule or a file: by ending, rows, opening, and at random.
//
// The ending, the rows and the opening first narrow them to a few stretches, the candidates. For an
// opening those are the variants whose three innermost stones make some opening, as no other can
// belong to one. A scan, or a sample's draws, then visit only the candidates.
#pragma once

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

class Filter {
 public:
  // Requires rows that are within one ending of the rule. The source must outlive this.
  Filter(const RuleOrFile& source, const FilterOptions& options);

  // About how many variants there are, without a scan. It is exact unless there is an opening.
  std::uint64_t estimate() const;

  // Exactly how many there are. For a whole opening, that takes a scan.
  CountsByMoves count_by_moves() const;

  // Gives the variants in row order, as a result stores them. `visit` may change its batch.
  void for_each(const std::function<void(Batch&)>& visit) const;

 private:
  struct Stretch {
    const EndingRows* variants;
    std::uint64_t first;
    std::uint64_t last;
  };

  void add_candidates(const EndingRows& variants);
  // Candidates are numbered from 0, through all the stretches.
  void pick(std::span<const std::uint64_t> candidates,
            const std::function<void(Batch&)>& visit) const;
  void keep_members(std::vector<std::uint64_t>& candidates) const;
  std::optional<std::vector<std::uint64_t>> members_if_at_most(std::uint64_t limit) const;
  std::vector<std::uint64_t> draw() const;

  const RuleOrFile& source_;
  FilterOptions options_;
  std::vector<std::unique_ptr<EndingRows>> endings_;
  std::vector<Stretch> stretches_;
  std::uint64_t candidates_ = 0;
};

}  // namespace jouseki::exporting
