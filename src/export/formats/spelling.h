// Lines of moves as text, at a few nanoseconds a line.
//
// Each point's text is padded to eight bytes. So a move is one store of a fixed size, and the next
// one overwrites the padding.
#pragma once

#include <array>
#include <cassert>
#include <cstring>
#include <span>
#include <string>
#include <string_view>

#include "jouseki/position.h"

namespace jouseki::exporting {

class Spelling {
 public:
  // The room that a move needs.
  static constexpr std::size_t kRoom = 8;

  template <class Name>
  Spelling(Board board, std::string_view separator, Name name) : separator_(separator.size()) {
    for (int point = 0; point < board.points(); ++point) {
      const std::string text = name(static_cast<Point>(point)).append(separator);
      assert(text.size() <= kRoom);
      sizes_[point] = static_cast<std::uint8_t>(text.copy(texts_[point].data(), kRoom));
    }
  }

  // Returns the end of the text.
  char* write(std::span<const Point> line, char* out) const {
    assert(!line.empty());
    for (const Point point : line) {
      std::memcpy(out, texts_[point].data(), kRoom);
      out += sizes_[point];
    }
    return out - separator_;
  }

 private:
  std::array<std::array<char, kRoom>, 256> texts_{};
  std::array<std::uint8_t, 256> sizes_{};
  std::size_t separator_;
};

}  // namespace jouseki::exporting
