#include "io/encoding.h"

#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>
#include <unicode/ustring.h>

#include <utility>
#include <vector>

#include "base/text.h"
#include "jouseki/error.h"

namespace jouseki::io {
namespace {

// Encodings, each with a confidence of up to 100. The likeliest comes first.
std::vector<std::pair<std::string, int>> detect(std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), bytes.data(), static_cast<int>(bytes.size()), &status);
  int count = 0;
  const UCharsetMatch** found = ucsdet_detectAll(detector.getAlias(), &count, &status);
  std::vector<std::pair<std::string, int>> matches(count);
  for (int i = 0; i < count; ++i) {
    matches[i] = {ucsdet_getName(found[i], &status), ucsdet_getConfidence(found[i], &status)};
  }
  return matches;
}

}  // namespace

bool is_utf8(std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(nullptr, 0, nullptr, bytes.data(), static_cast<int>(bytes.size()), &status);
  return status != U_INVALID_CHAR_FOUND;
}

Decoder::Decoder(std::string name, UConverter* converter)
    : name_(std::move(name)), converter_(converter, ucnv_close) {}

std::optional<Decoder> Decoder::named(const std::string& encoding) {
  UErrorCode status = U_ZERO_ERROR;
  // ucnv_open() would take an unknown name for the path of a converter's file.
  if (ucnv_countAliases(encoding.c_str(), &status) == 0) return {};
  UConverter* converter = ucnv_open(encoding.c_str(), &status);
  if (U_FAILURE(status)) return {};
  return Decoder(encoding, converter);
}

bool Decoder::keeps_ascii() { return decode("h8") == "h8"; }

std::string Decoder::decode(std::string_view bytes, bool last) {
  std::u16string units(2 * bytes.size() + 16, 0);
  const char* from = bytes.data();
  char16_t* to = units.data();
  UErrorCode status = U_ZERO_ERROR;
  ucnv_toUnicode(converter_.get(), &to, to + units.size(), &from, from + bytes.size(), nullptr,
                 static_cast<UBool>(last), &status);
  if (U_FAILURE(status)) throw Error("cannot decode " + name_ + ": " + u_errorName(status));
  std::string text;
  return icu::UnicodeString(units.data(), static_cast<int>(to - units.data())).toUTF8String(text);
}

std::optional<Decoder> detect_wide_encoding(std::string_view start) {
  // Text in either has a mark or a zero byte, and detection is slower than reading a game.
  if (start.find_first_of(std::string_view("\0\xFF", 2)) == start.npos) return {};
  constexpr int kConvincing = 30;  // Any text gets 10, and each ASCII character in UTF-16 adds 10.
  for (const auto& [encoding, confidence] : detect(start)) {
    const bool wide = encoding.starts_with("UTF-16") || encoding.starts_with("UTF-32");
    if (wide && confidence >= kConvincing) return Decoder::named(encoding);
  }
  return {};
}

Decoder detect_code_page(std::string_view text) {
  // The detector goes by the frequency of letters, and would take markup and moves for English.
  std::string words;
  while (!text.empty()) {
    const std::string_view rest = after_all(text, [](char c) { return is_high(c) || c >= '@'; });
    const std::string_view word = text.substr(0, text.size() - rest.size());
    if (!is_utf8(word)) words.append(word) += ' ';
    text = rest.substr(rest.empty() ? 0 : 1);
  }
  for (const auto& [encoding, confidence] : detect(words)) {
    auto decoder = Decoder::named(encoding);
    if (decoder && decoder->keeps_ascii() && encoding != "UTF-8") return std::move(*decoder);
  }
  return Decoder::named("windows-1252").value();
}

}  // namespace jouseki::io
