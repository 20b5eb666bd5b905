#include "io/encoding.h"

#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/unistr.h>
#include <unicode/ustring.h>

#include <utility>

#include "jouseki/error.h"

namespace jouseki::io {
namespace {

// ICU's own substitute for a single bad byte is a control character in some code pages.
void write_replacement(const void*, UConverterToUnicodeArgs* arguments, const char*, int32_t,
                       UConverterCallbackReason reason, UErrorCode* status) {
  if (reason > UCNV_IRREGULAR) return;
  *status = U_ZERO_ERROR;
  ucnv_cbToUWriteUChars(arguments, u"\uFFFD", 1, 0, status);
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
  ucnv_setToUCallBack(converter, write_replacement, nullptr, nullptr, nullptr, &status);
  if (U_FAILURE(status)) return {};
  return Decoder(encoding, converter);
}

std::optional<Decoder> Decoder::marked(std::string_view start) {
  UErrorCode status = U_ZERO_ERROR;
  const char* encoding =
      ucnv_detectUnicodeSignature(start.data(), static_cast<int>(start.size()), nullptr, &status);
  return encoding == nullptr ? std::nullopt : named(encoding);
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

}  // namespace jouseki::io
