// Turning bytes into UTF-8 with ICU's converters. No encoding is ever guessed.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct UConverter;

namespace jouseki::io {

// Both are in UTF-8.
inline constexpr std::string_view kByteOrderMark = "\uFEFF";
inline constexpr std::string_view kReplacement = "\uFFFD";

bool is_utf8(std::string_view bytes);

class Decoder {
 public:
  // Takes any name that ICU knows, such as "gbk" or "windows-1251".
  static std::optional<Decoder> named(const std::string& encoding);
  // For the encoding whose byte-order mark the bytes start with.
  static std::optional<Decoder> marked(std::string_view start);

  const std::string& name() const { return name_; }
  // Whether ASCII text stays as it is. So it does in every code page, but not in UTF-16.
  bool keeps_ascii();
  // Bytes that are no character become kReplacement. A character that the bytes cut in two is held
  // for the next call, unless they are the last.
  std::string decode(std::string_view bytes, bool last = true);

 private:
  Decoder(std::string name, UConverter* converter);

  std::string name_;
  std::unique_ptr<UConverter, void (*)(UConverter*)> converter_;
};

}  // namespace jouseki::io
