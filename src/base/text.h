// Text as people type it: folding it for comparison, and quoting it safely. All of it is UTF-8.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace jouseki::inline base {

// Tests of ASCII characters, whatever the locale. As lambdas they are inlined into what takes them.
inline constexpr auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
inline constexpr auto is_letter = [](char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; };
inline constexpr auto is_letter_or_digit = [](char c) { return is_letter(c) || is_digit(c); };
inline constexpr auto is_space = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
inline constexpr auto is_high = [](char c) { return (c & 0x80) != 0; };
constexpr bool is_ascii(std::string_view text) { return std::ranges::none_of(text, is_high); }
constexpr auto is_among(std::string_view characters) {
  return [characters](char c) { return std::ranges::count(characters, c) > 0; };
}

// The text without the characters at its start, its end or both that pass a test.
template <class Test>
constexpr std::string_view after_all(std::string_view text, Test test) {
  while (!text.empty() && test(text.front())) text.remove_prefix(1);
  return text;
}
template <class Test>
constexpr std::string_view before_all(std::string_view text, Test test) {
  while (!text.empty() && test(text.back())) text.remove_suffix(1);
  return text;
}
template <class Test = decltype(is_space)>
constexpr std::string_view trimmed(std::string_view text, Test test = is_space) {
  return after_all(before_all(text, test), test);
}

constexpr std::string_view first_line(std::string_view text) {
  return text.substr(0, text.find('\n'));
}

// Bytes that are not UTF-8 become U+FFFD.
std::u32string decode_utf8(std::string_view text);
std::string encode_utf8(std::u32string_view text);

// Drops the differences that people do not mean: of case, of width, and between all the spaces, all
// the dashes, and the CJK and ASCII forms of commas and angle brackets.
const std::string& fold(char32_t character);
std::string fold(std::string_view text);
// Such as "Jorgen" for "Jørgen" and "Еж" for "Ёж".
std::string without_accents(std::string_view text);

// The columns that the text takes on a terminal.
int display_width(std::u32string_view text);

// The text with control characters replaced, so that it cannot drive a terminal.
std::string printable(std::string_view text);
// Someone's text for a message: printable, in quotes, and cut short if it is long.
std::string quote(std::string_view text);
// The text as one word of a POSIX shell command.
std::string shell_word(std::string_view text);
// Such words as a command to show: printable, with a space between them.
std::string shell_line(std::span<const std::string> words);
// The text as the content of an element or attribute, in HTML or SVG.
std::string xml_text(std::string_view text);

// The fewest insertions, deletions and replacements of bytes that turn one text into the other.
int edit_distance(std::string_view from, std::string_view to);
// The first of the candidates that are closest to the text. Requires at least one.
std::string nearest(std::string_view text, const std::vector<std::string>& candidates);
// The index of the candidate that the text is the start of, or a slip for, if any is.
std::optional<std::size_t> likely_meant(std::string_view text,
                                        const std::vector<std::string>& candidates);

}  // namespace jouseki::inline base
