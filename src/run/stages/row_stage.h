// What the stages that do something with every row have in common.
//
// The closed form tells a task where its rows start, and gives the result its prefix counts. The
// tasks' walks confirm each of those counts on their way.
#pragma once

#include "rows/row_index.h"
#include "run/slices.h"

namespace jouseki::run {

class RowStage : public Stage {
 public:
  explicit RowStage(const Plan& plan);

  // Writes the prefixes.
  void begin_assembly(result::Writer& result, const RunFolder& folder,
                      const StopFlag& stop) override;

 protected:
  // One for each ending.
  const std::vector<rows::RowIndex>& indexes() const { return indexes_; }
  // That the run is for. Under a selection, a Span counts among those.
  const std::vector<std::uint64_t>& rows_of_each() const { return rows_; }
  const rows::RowIndex& index_of(int moves) const;

  // The one row that lies so far through all the endings, from 0 to below 1.
  Span row_at(double where) const;
  double share_of_rows(std::uint64_t rows) const;

 private:
  Plan plan_;
  std::vector<rows::RowIndex> indexes_;
  std::vector<std::uint64_t> rows_;
  std::uint64_t total_rows_;
};

}  // namespace jouseki::run
