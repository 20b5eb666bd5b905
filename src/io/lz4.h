// Decompressing LZ4 frames a piece at a time, with liblz4.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

struct LZ4F_dctx_s;

namespace jouseki::io {

class Lz4Decoder {
 public:
  static constexpr std::string_view kMagic = "\x04\x22\x4D\x18";

  Lz4Decoder();

  // Takes more of the compressed bytes.
  void add(std::string_view bytes);
  // Writes what it can, and returns how much: 0 if it needs more, and nothing if they are damaged.
  std::optional<std::size_t> decode(std::span<char> room);
  bool in_frame() const { return in_frame_; }

 private:
  std::unique_ptr<LZ4F_dctx_s, std::size_t (*)(LZ4F_dctx_s*)> context_;
  std::string compressed_;
  std::size_t used_ = 0;
  bool in_frame_ = false;
};

}  // namespace jouseki::io
