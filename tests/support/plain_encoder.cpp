#include <algorithm>

#include "result/chunk.h"
#include "support/plain.h"

namespace jouseki::testing {

std::vector<Bytes> encode_bands_plainly(const rows::RowIndex& index, std::uint64_t first,
                                        std::uint64_t last, std::uint64_t chunk_rows) {
  const int moves = index.ending().moves();
  std::vector<Bytes> chunks;
  for (; first < last; first += chunk_rows) {
    std::vector<Point> points(std::min(chunk_rows, last - first) * moves);
    index.read(first, points);
    for (int column = 0; column < moves; ++column) {
      chunks.push_back(result::pack_column(points, moves, column, chunk_rows));
    }
  }
  return chunks;
}

}  // namespace jouseki::testing
