// The rows of a plan that stores every variant, divided into tasks of whole bands.
//
// The closed form tells a task where its rows start. The task makes its chunks exactly as a result
// holds them, so an assembly copies bytes and compresses nothing again.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "result/segment.h"
#include "rows/row_index.h"
#include "run/product.h"

namespace jouseki::run {

class Bands {
 public:
  using Use =
      std::function<void(int moves, std::uint64_t first_row, std::span<const Bytes> chunks)>;

  // The plan must outlive it.
  explicit Bands(const Plan& plan);

  // The task's rows, in each ending that it touches.
  std::vector<result::Extent> extents(std::uint64_t task) const;
  // Makes the task's chunks on all threads, and hands them over in order, some bands at a time.
  void encode(std::uint64_t task, const StopFlag& stop, const Use& use) const;
  Trial try_piece(double where) const;

 private:
  const Plan& plan_;
  // Each of these has an entry for each ending.
  std::vector<rows::RowIndex> indexes_;
  std::vector<std::uint64_t> chunk_rows_;
  std::vector<std::uint64_t> bands_;
};

}  // namespace jouseki::run
