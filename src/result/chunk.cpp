#include "result/chunk.h"

#include <isa-l/igzip_lib.h>
#include <libdeflate.h>

#include <algorithm>
#include <memory>

#include "jouseki/error.h"
#include "result/checksum.h"

namespace jouseki::result {
namespace {

constexpr std::size_t kSealBytes = 4;

// Copies one column of some rows of `width` bytes, as far as either goes.
void copy_column(std::span<const std::uint8_t> rows, int width, int column,
                 std::span<std::uint8_t> values) {
  const std::size_t present = std::min(values.size(), rows.size() / width);
  for (std::size_t row = 0; row < present; ++row) values[row] = rows[row * width + column];
}

Bytes compress(Bytes values) {
  Bytes workspace(ISAL_DEF_LVL1_DEFAULT);
  Bytes chunk(values.size() + values.size() / 100 + 64);  // room for bytes that do not compress
  const auto stream = std::make_unique<isal_zstream>();
  isal_deflate_stateless_init(stream.get());
  stream->level = 1;
  stream->level_buf = workspace.data();
  stream->level_buf_size = workspace.size();
  stream->gzip_flag = IGZIP_ZLIB;
  stream->end_of_stream = 1;
  stream->next_in = values.data();
  stream->avail_in = values.size();
  stream->next_out = chunk.data();
  stream->avail_out = chunk.size();
  if (isal_deflate_stateless(stream.get()) != COMP_OK) throw Error("ISA-L cannot compress a chunk");
  return seal_chunk({chunk.data(), stream->total_out});
}

}  // namespace

Bytes pack_column(std::span<const std::uint8_t> rows, int width, int column,
                  std::uint64_t chunk_rows) {
  Bytes values(chunk_rows);
  copy_column(rows, width, column, values);
  return compress(std::move(values));
}

Bytes pack_numbers(std::span<const std::uint64_t> numbers, std::uint64_t chunk_rows) {
  constexpr int kWidth = sizeof(std::uint64_t);
  Bytes values(kWidth * chunk_rows);
  for (int byte = 0; byte < kWidth; ++byte) {
    copy_column(bytes_of(numbers), kWidth, byte,
                std::span(values).subspan(byte * chunk_rows, chunk_rows));
  }
  return compress(std::move(values));
}

Bytes seal_chunk(std::span<const std::uint8_t> stream) {
  Bytes chunk(stream.size() + kSealBytes);
  std::ranges::copy(stream, chunk.begin());
  const std::uint32_t sum = fletcher32(stream);
  for (std::size_t i = 0; i < kSealBytes; ++i) chunk[stream.size() + i] = sum >> (8 * i) & 0xFF;
  return chunk;
}

bool chunk_is_intact(std::span<const std::uint8_t> chunk) {
  // A hole in a file reads as zeros, whose checksum is zero too. No zlib stream starts with one.
  if (chunk.size() <= kSealBytes || chunk[0] == 0) return false;
  std::uint32_t stored = 0;
  for (std::size_t i = 1; i <= kSealBytes; ++i) stored = stored << 8 | chunk[chunk.size() - i];
  return stored == fletcher32(chunk.first(chunk.size() - kSealBytes));
}

bool unpack_chunk(std::span<const std::uint8_t> chunk, std::span<std::uint8_t> column) {
  if (!chunk_is_intact(chunk)) return false;
  // ISA-L is the faster to compress, but libdeflate unpacks these columns in half the time.
  const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!inflater) throw std::bad_alloc();
  return libdeflate_zlib_decompress(inflater.get(), chunk.data(), chunk.size() - kSealBytes,
                                    column.data(), column.size(), nullptr) == LIBDEFLATE_SUCCESS;
}

}  // namespace jouseki::result
