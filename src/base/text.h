// Text as people type it: folding it for comparison, and quoting it safely in messages.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace jouseki::inline base {

// The code points of UTF-8 text. Each byte that is not valid UTF-8 becomes U+FFFD.
std::u32string decode_utf8(std::string_view text);
std::string encode_utf8(std::u32string_view text);

// The lower-case ASCII character that someone means by a capital, a full-width form, any dash,
// any space or a CJK bracket or comma. Other characters stay as they are.
char32_t fold(char32_t character);
std::string fold(std::string_view text);

// The columns that the text takes on a terminal.
int display_width(std::u32string_view text);

// The text with control characters replaced, so that it cannot drive a terminal.
std::string printable(std::string_view text);
// Someone's text for a message: printable, in quotes, and cut short if it is long.
std::string quote(std::string_view text);
// The text as one word of a POSIX shell command.
std::string shell_word(std::string_view text);

// The fewest insertions, deletions and replacements of bytes that turn one text into the other.
int edit_distance(std::string_view from, std::string_view to);
// The first of the candidates that are closest to the text. Requires at least one.
std::string nearest(std::string_view text, const std::vector<std::string>& candidates);

}  // namespace jouseki::inline base
