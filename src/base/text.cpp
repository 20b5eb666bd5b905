#include "base/text.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

namespace jouseki::inline base {
namespace {

constexpr char32_t kReplacement = U'\uFFFD';

// Removes the first character from text that is not empty.
char32_t take_character(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text.front());
  text.remove_prefix(1);
  if (lead < 0x80) return lead;

  const int more = std::countl_one(lead) - 1;
  if (more < 1 || more > 3 || text.size() < static_cast<std::size_t>(more)) return kReplacement;
  char32_t character = lead & (0x3F >> more);
  for (const char byte : text.substr(0, more)) {
    if ((byte & 0xC0) != 0x80) return kReplacement;
    character = character << 6 | (byte & 0x3F);
  }
  static constexpr std::array<char32_t, 4> kLeast = {0, 0x80, 0x800, 0x10000};
  const bool surrogate = character >= 0xD800 && character < 0xE000;
  if (character < kLeast[more] || character > 0x10FFFF || surrogate) return kReplacement;
  text.remove_prefix(more);
  return character;
}

bool is_wide(char32_t c) {
  return (c >= 0x1100 && c <= 0x115F) || (c >= 0x2E80 && c <= 0xA4CF) ||
         (c >= 0xAC00 && c <= 0xD7A3) || (c >= 0xF900 && c <= 0xFAFF) ||
         (c >= 0xFE30 && c <= 0xFE6F) || (c >= 0xFF01 && c <= 0xFF60) || c >= 0x1F300;
}

}  // namespace

std::u32string decode_utf8(std::string_view text) {
  std::u32string characters;
  while (!text.empty()) characters += take_character(text);
  return characters;
}

std::string encode_utf8(std::u32string_view text) {
  std::string bytes;
  for (const char32_t c : text) {
    const int more = c < 0x80 ? 0 : c < 0x800 ? 1 : c < 0x10000 ? 2 : 3;
    bytes += static_cast<char>(more == 0 ? c : (0xFF80 >> more) | (c >> (6 * more)));
    for (int i = more - 1; i >= 0; --i) bytes += static_cast<char>(0x80 | ((c >> (6 * i)) & 0x3F));
  }
  return bytes;
}

char32_t fold(char32_t character) {
  if (character >= U'！' && character <= U'～') character -= U'！' - U'!';
  if (character >= U'A' && character <= U'Z') return character + (U'a' - U'A');
  if (character >= U' ' && character <= U'~') return character;

  const auto among = [&](std::u32string_view forms) { return forms.find(character) != forms.npos; };
  if (among(U"\t\n\v\f\r\u00A0\u202F\u3000\uFEFF")) return U' ';
  if (character >= 0x2000 && character <= 0x200B) return U' ';
  if (among(U"\u00AD‐‑‒–—―−⁃﹘﹣ーｰ─")) return U'-';
  if (among(U"、､﹐")) return U',';
  if (among(U"\u3008\u2329⟨《‹﹤")) return U'<';
  if (among(U"\u3009\u232A⟩》›﹥")) return U'>';
  if (among(U"õÕöÖ")) return U'o';
  return character;
}

std::string fold(std::string_view text) {
  std::u32string characters = decode_utf8(text);
  for (char32_t& c : characters) c = fold(c);
  return encode_utf8(characters);
}

int display_width(std::u32string_view text) {
  return static_cast<int>(text.size() + std::ranges::count_if(text, is_wide));
}

std::string printable(std::string_view text) {
  std::u32string characters = decode_utf8(text);
  for (char32_t& c : characters) {
    if (c < 0x20 || (c >= 0x7F && c < 0xA0)) c = fold(c) == U' ' ? U' ' : kReplacement;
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

std::string nearest(std::string_view text, const std::vector<std::string>& candidates) {
  return std::ranges::min(candidates, {}, [&](const auto& c) { return edit_distance(text, c); });
}

}  // namespace jouseki::inline base
