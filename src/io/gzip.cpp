#include "io/gzip.h"

#define ZLIB_CONST
#include <zlib.h>

#include <new>
#include <vector>

namespace jouseki::io {
namespace {

constexpr std::size_t kStep = 1 << 16;

void destroy(z_stream* stream) {
  ::deflateEnd(stream);
  delete stream;
}

}  // namespace

GzipEncoder::GzipEncoder() : stream_(new z_stream{}, destroy) {
  constexpr int kWithGzipHeader = 16;
  constexpr int kMemoryLevel = 8;
  if (deflateInit2(stream_.get(), Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS + kWithGzipHeader,
                   kMemoryLevel, Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc();
  }
}

std::string GzipEncoder::encode(std::string_view bytes, bool last) {
  std::string encoded;
  std::vector<char> room(kStep);
  do {
    // A step at a time, since zlib counts in 32 bits.
    const std::string_view step = bytes.substr(0, kStep);
    stream_->next_in = reinterpret_cast<const Bytef*>(step.data());
    stream_->avail_in = step.size();
    stream_->next_out = reinterpret_cast<Bytef*>(room.data());
    stream_->avail_out = kStep;
    ::deflate(stream_.get(), last && step.size() == bytes.size() ? Z_FINISH : Z_NO_FLUSH);
    bytes.remove_prefix(step.size() - stream_->avail_in);
    encoded.append(room.data(), kStep - stream_->avail_out);
  } while (!bytes.empty() || stream_->avail_out == 0);
  return encoded;
}

}  // namespace jouseki::io
