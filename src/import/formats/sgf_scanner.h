// The brackets, nodes, names and values of SGF text, in whatever encoding it really has.
//
// A file's CA cannot be trusted, and in GBK, Big5 and Shift-JIS the second byte of a character can
// be '\' or ']'. So a value ends at the first ']' that both the bytes before it and the text after
// it allow. That also forgives a ']' in a comment that its writer did not escape.
#pragma once

#include <string>
#include <string_view>

#include "io/input_file.h"

namespace jouseki::importing {

class SgfScanner {
 public:
  enum class Token { open, close, node, value, junk, end };

  static constexpr std::size_t kLongestValue = io::InputFile::kLongestLine;

  explicit SgfScanner(io::InputFile& input) : input_(input) { input_.start_text(); }

  // Skips whatever stands between games. Returns whether a game or a stray move follows.
  bool find_game_or_move();
  // Throws InputError for a value that is too long or never ends.
  Token next();

  // Of the last value: its property's name in capitals, and its text as it stands in the file.
  // The views last until next().
  std::string_view property() const { return property_; }
  std::string_view value() const { return value_; }

 private:
  // Returns whether a value follows.
  bool scan_name();
  void scan_value();
  std::size_t find_end_of_value();

  io::InputFile& input_;
  // A token stays unread until the next, so that the input has its location.
  std::size_t token_size_ = 0;
  std::string property_;
  std::string_view value_;
};

}  // namespace jouseki::importing
