#include "base/text.h"

#include <fmt/format.h>
#include <unicode/normalizer2.h>
#include <unicode/translit.h>
#include <unicode/uchar.h>

#include <cassert>
#include <memory>
#include <numeric>
#include <unordered_map>

#include "jouseki/error.h"

namespace jouseki::inline base {
namespace {

// Marks that people type for ASCII ones, although Unicode does not relate them.
constexpr std::u32string_view kTypedMarks =
    U"\u200B\uFEFF\u00AD⁃ーｰ─、､\u3008\u2329⟨《‹\u3009\u232A⟩》›";
constexpr std::string_view kMeantMarks = "  -----,,<<<<<>>>>>";
static_assert(kTypedMarks.size() == kMeantMarks.size());

void check(UErrorCode status) {
  if (U_FAILURE(status)) throw Error(std::string("ICU has failed: ") + u_errorName(status));
}

std::string to_utf8(const icu::UnicodeString& text) {
  std::string bytes;
  return text.toUTF8String(bytes);
}

icu::UnicodeString normalized(const icu::Normalizer2* (*form)(UErrorCode&),
                              const icu::UnicodeString& text) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* normalizer = form(status);
  check(status);
  icu::UnicodeString result = normalizer->normalize(text, status);
  check(status);
  return result;
}

std::string fold_by_properties(char32_t character) {
  const auto c = static_cast<UChar32>(character);
  if (u_isUWhiteSpace(c)) return " ";
  if (u_hasBinaryProperty(c, UCHAR_DASH)) return "-";
  if (const auto at = kTypedMarks.find(character); at != kTypedMarks.npos) return {kMeantMarks[at]};
  // As digits, the likes of ² and ① would join the number before them: h1² is not h12. And as
  // dots, an ellipsis would pass for the end of a rule.
  if (u_charType(c) == U_OTHER_NUMBER || c == U'…' || c == U'‥')
    return encode_utf8({&character, 1});
  return to_utf8(normalized(icu::Normalizer2::getNFKCCasefoldInstance, icu::UnicodeString(c)));
}

}  // namespace

std::u32string decode_utf8(std::string_view text) {
  std::u32string characters;
  for (std::size_t at = 0; at < text.size();) {
    UChar32 c = 0;
    U8_NEXT_OR_FFFD(text, at, text.size(), c);
    characters += static_cast<char32_t>(c);
  }
  return characters;
}

std::string encode_utf8(std::u32string_view text) {
  std::string bytes(U8_MAX_LENGTH * text.size(), 0);
  std::size_t size = 0;
  for (const char32_t c : text) U8_APPEND_UNSAFE(bytes, size, c);
  return bytes.substr(0, size);
}

const std::string& fold(char32_t character) {
  thread_local std::unordered_map<char32_t, std::string> known;
  std::string& folded = known[character];
  if (folded.empty()) folded = fold_by_properties(character);
  return folded;
}

std::string fold(std::string_view text) {
  std::string folded;
  for (const char32_t c : decode_utf8(text)) folded += fold(c);
  return folded;
}

std::string without_accents(std::string_view text) {
  if (is_ascii(text)) return std::string(text);
  const auto parts =
      normalized(icu::Normalizer2::getNFDInstance, icu::UnicodeString::fromUTF8(text));
  icu::UnicodeString plain;
  bool odd_latin = false;  // such as ø, ł and ’, which Unicode does not take apart
  for (const char16_t c : std::u16string_view(parts.getBuffer(), parts.length())) {
    // Other combining marks are no accents: those of kana, for one, tell names apart.
    if (c >= u'\u0300' && c <= u'\u036F') continue;
    plain += c;
    odd_latin |= (c >= 0x80 && c < u'\u0300') || (c >= u'\u1E00' && c < u'\u2070');
  }
  if (odd_latin) {
    // It takes longer to load than most commands take to run.
    static UErrorCode status = U_ZERO_ERROR;
    static const std::unique_ptr<icu::Transliterator> kToAscii(
        icu::Transliterator::createInstance(u"Latin-ASCII", UTRANS_FORWARD, status));
    check(status);
    kToAscii->transliterate(plain);
  }
  return to_utf8(normalized(icu::Normalizer2::getNFCInstance, plain));
}

int display_width(std::u32string_view text) {
  int columns = 0;
  for (const char32_t character : text) {
    const auto c = static_cast<UChar32>(character);
    if ((U_GET_GC_MASK(c) & (U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK)) != 0) continue;
    const int width = u_getIntPropertyValue(c, UCHAR_EAST_ASIAN_WIDTH);
    columns += width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
  }
  return columns;
}

std::string printable(std::string_view text) {
  constexpr char32_t kReplacement = U'\uFFFD';
  std::u32string characters = decode_utf8(text);
  for (char32_t& character : characters) {
    const auto c = static_cast<UChar32>(character);
    if (u_isISOControl(c)) character = u_isUWhiteSpace(c) ? U' ' : kReplacement;
    if (U_IS_UNICODE_NONCHAR(c)) character = kReplacement;  // XML cannot hold some of these.
  }
  return encode_utf8(characters);
}

std::string quote(std::string_view text) {
  constexpr std::size_t kLongest = 60;
  std::u32string characters = decode_utf8(text.substr(0, 4 * (kLongest + 1)));
  if (characters.size() > kLongest) characters.replace(kLongest, characters.npos, U"...");
  return "'" + printable(encode_utf8(characters)) + "'";
}

std::string shell_word(std::string_view text) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,:/@%";
  if (!text.empty() && text.find_first_not_of(kPlain) == text.npos) return std::string(text);
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return word + "'";
}

std::string shell_line(std::span<const std::string> words) {
  std::string line;
  for (const std::string& word : words) line += (line.empty() ? "" : " ") + shell_word(word);
  return printable(line);
}

std::string xml_text(std::string_view text) {
  std::string markup;
  for (const char c : printable(text)) {
    markup += is_among("&<>\"'")(c) ? fmt::format("&#{};", static_cast<int>(c)) : std::string{c};
  }
  return markup;
}

int edit_distance(std::string_view from, std::string_view to) {
  std::vector<int> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char c : from) {
    int diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const int replace = diagonal + (c == to[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replace, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

std::optional<std::size_t> likely_meant(std::string_view text,
                                        const std::vector<std::string>& candidates) {
  text = text.substr(0, 100);
  const auto slips = [&](const std::string& candidate) {
    const int distance = edit_distance(text, candidate);
    return text.size() > 2 && candidate.starts_with(text) ? std::min(distance, 1) : distance;
  };
  const auto best = std::ranges::min_element(candidates, {}, slips);
  // About one letter in three, where two letters that change places count twice.
  if (best == candidates.end() || 3 * slips(*best) > std::ssize(text) + 2) return {};
  return best - candidates.begin();
}

std::string nearest(std::string_view text, const std::vector<std::string>& candidates) {
  assert(!candidates.empty());
  return std::ranges::min(candidates, {}, [&](const auto& c) { return edit_distance(text, c); });
}

}  // namespace jouseki::inline base
