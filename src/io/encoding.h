// Turning bytes into UTF-8, with ICU's converters and its detector.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct UConverter;

namespace jouseki::io {

inline constexpr std::string_view kByteOrderMark = "\uFEFF";  // in UTF-8

bool is_utf8(std::string_view bytes);

class Decoder {
 public:
  // Takes any name that ICU knows, such as "gbk" or "windows-1251".
  static std::optional<Decoder> named(const std::string& encoding);

  const std::string& name() const { return name_; }
  // Whether ASCII text stays as it is. So it does in every code page, but not in UTF-16.
  bool keeps_ascii();
  // A character that the bytes cut in two is held for the next call, unless they are the last.
  std::string decode(std::string_view bytes, bool last = true);

 private:
  Decoder(std::string name, UConverter* converter);

  std::string name_;
  std::unique_ptr<UConverter, void (*)(UConverter*)> converter_;
};

// UTF-16 or UTF-32, if the start of a text is in one of them.
std::optional<Decoder> detect_wide_encoding(std::string_view start);

// The likeliest encoding of the words in a text that are not UTF-8.
Decoder detect_code_page(std::string_view text);

}  // namespace jouseki::io
