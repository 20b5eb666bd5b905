// What the stages that do something with every row have in common.
//
// The closed form tells a task where its rows start, and gives the result its prefix counts. The
// tasks' walks confirm each of those counts on their way.
#pragma once

#include "rows/row_index.h"
#include "run/stages/stage.h"

namespace jouseki::run {

class RowStage : public Stage {
 public:
  RowStage(const Plan& plan, std::string_view activity);

  // Writes the prefixes.
  void begin_assembly(result::Writer& result, const RunFolder& folder,
                      const StopFlag& stop) override;

 protected:
  // One for each ending.
  const std::vector<rows::RowIndex>& indexes() const { return indexes_; }

 private:
  Plan plan_;
  std::vector<rows::RowIndex> indexes_;
};

}  // namespace jouseki::run
