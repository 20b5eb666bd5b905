// The brackets, nodes, names and values of SGF text, in whatever encoding it really has.
//
// A value ends at its first ']' that is not escaped. But a file's CA cannot be trusted, and in GBK,
// Big5 and Shift-JIS the second byte of a character can be '\' or ']'. Where it may be, the text
// that follows decides. Whatever else stands in a game is stray, up to where SGF goes on.
#pragma once

#include <string>
#include <string_view>

#include "io/input_file.h"

namespace jouseki::importing {

class SgfScanner {
 public:
  // `unclosed` is a value that lacks its ']', up to the property that it would take in.
  enum class Token { open, close, node, value, stray, unclosed, end };
  // What is found between games.
  enum class Found { game, moves, end };

  static constexpr std::size_t kLongestValue = io::InputFile::kLongestLine;

  explicit SgfScanner(io::InputFile& input) : input_(input) { input_.start_text(); }

  // Skips text up to the next game, or to a sign of moves that belong to none.
  Found find_game();
  // Throws InputError for a value that is too long or never ends.
  Token next();

  // Of the last value: its property's name in capitals, and its text as it stands in the file.
  // The views last until next().
  std::string_view property() const { return property_; }
  std::string_view value() const { return value_; }
  // Whether that value is a point, under a name that may be a slip for B or W.
  bool may_be_a_move() const;

 private:
  // Returns whether a value follows.
  bool scan_name();
  Token scan_value();
  std::size_t find_end_of_value();
  void skip_stray();

  io::InputFile& input_;
  // A token stays unread until the next, so that the input has its location.
  std::size_t token_size_ = 0;
  bool astray_ = false;    // The token is only the start of stray text.
  bool odd_name_ = false;  // It is one letter or has a B or a W, and is not one of SGF's others.
  std::string property_;
  std::string_view value_;
};

}  // namespace jouseki::importing
