#include "support/plain.h"
#include "verify/row_faults.h"

namespace jouseki::testing {
namespace {

using namespace verify;
using namespace verify::faults;

template <int Moves>
std::optional<RowFault> scan_plainly(const RowCheck::Shape& shape, const Columns& columns,
                                     std::size_t rows) {
  std::array<OneLane, Moves> previous{};
  for (std::size_t r = 0; r < rows; ++r) {
    std::array<Stone<OneLane>, Moves> stones;
    for (int i = 0; i < Moves; ++i) stones[i] = {shape.size, OneLane{columns[shape.column[i]][r]}};
    if (const Byte faults = faults_in(shape, stones)[0]; faults != 0) return describe(r, faults);
    const std::array<OneLane, Moves> row = ranks_of(stones);
    if (r > 0 && comes_before(previous, row)[0] == 0) return describe(r, kNotAscending);
    previous = row;
  }
  return {};
}

}  // namespace

std::optional<RowFault> first_fault_plainly(const RowCheck& check, const Columns& columns,
                                            std::size_t rows) {
  return with_moves(check.shape().moves, [&](auto moves) {
    return scan_plainly<decltype(moves)::value>(check.shape(), columns, rows);
  });
}

}  // namespace jouseki::testing
