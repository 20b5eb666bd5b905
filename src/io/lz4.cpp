#include "io/lz4.h"

#include <lz4frame.h>

#include <new>
#include <utility>

namespace jouseki::io {

Lz4Decoder::Lz4Decoder() : context_(nullptr, LZ4F_freeDecompressionContext) {
  LZ4F_dctx* context = nullptr;
  if (LZ4F_isError(LZ4F_createDecompressionContext(&context, LZ4F_VERSION)) != 0) {
    throw std::bad_alloc();
  }
  context_.reset(context);
}

void Lz4Decoder::add(std::string_view bytes) {
  compressed_.erase(0, std::exchange(used_, 0)) += bytes;
}

std::optional<std::size_t> Lz4Decoder::decode(std::span<char> room) {
  while (in_frame_ || used_ < compressed_.size()) {
    std::size_t written = room.size();
    std::size_t taken = compressed_.size() - used_;
    const std::size_t expected = LZ4F_decompress(context_.get(), room.data(), &written,
                                                 compressed_.data() + used_, &taken, nullptr);
    if (LZ4F_isError(expected) != 0) return {};
    used_ += taken;
    in_frame_ = expected > 0;
    if (written > 0 || taken == 0) return written;
  }
  return 0;
}

}  // namespace jouseki::io
