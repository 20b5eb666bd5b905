// What it costs the one thread of a rank that hands finished chunks to HDF5 and the kernel. It
// writes a segment at the path that it is given, and prints the processor seconds for each byte.
#include <iostream>

#include "cpu_time.h"
#include "result/encode/band_encoder.h"
#include "result/segment.h"

int main(int argc, char** argv) try {
  using namespace jouseki;
  if (argc != 2) throw std::runtime_error("usage: segment_writer FILE");
  constexpr int kMoves = 6;
  constexpr std::uint64_t kBatch = 16 * result::kChunkRows;
  constexpr std::uint64_t kRows = 1000 * kBatch;
  const rows::RowIndex index(Ending(std::vector(kMoves, 15)));
  const std::uint64_t middle = index.rows() / 2 / kBatch * kBatch;
  const auto chunks = result::encode_bands(index, middle, middle + kBatch, result::kChunkRows);

  const double start = thread_seconds();
  result::SegmentWriter segment({argv[1], "", 15, 0, {{kMoves, 0, kRows, result::kChunkRows}}});
  for (std::uint64_t row = 0; row < kRows; row += kBatch) segment.write_bands(kMoves, row, chunks);
  segment.close();
  segment.publish();
  const double seconds = thread_seconds() - start;
  std::cout << seconds / static_cast<double>(std::filesystem::file_size(argv[1])) << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
