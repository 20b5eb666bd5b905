// The bytes or the text of a file or of standard input, plain or gzip, in bounded memory.
//
// Text has no byte-order mark, ends every line in one '\n', and is never UTF-16 or UTF-32. Bytes in
// a code page pass unchanged, since moves and markup are ASCII in all of them. A reader calls
// to_utf8() for the few words that it needs.
#pragma once

#include <cassert>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "io/encoding.h"
#include "io/lz4.h"

struct gzFile_s;

namespace jouseki::io {

// The cause of an error: the text is not in the encoding that it was read in.
struct UnsureEncoding {};
// Another: compressed data is damaged. That may show only at a checksum, so the bytes that were
// read before may be wrong too.
struct Corrupt {};

// Every failure is an InputError that names the file.
class InputFile {
 public:
  // In bytes.
  static constexpr std::size_t kLongestLine = 1 << 20;

  // "-" is standard input. `encoding`, unless it is empty, is that of text that is not Unicode.
  explicit InputFile(const std::filesystem::path& path, const std::string& encoding = "");
  // Takes over an open descriptor.
  InputFile(int descriptor, std::string name, const std::string& encoding);

  // For messages, and safe to print.
  const std::string& name() const { return name_; }
  bool is_gzip() const;

  // Some of the bytes that come next: at least `least`, unless the file ends first. The view lasts
  // until the next call that reads.
  std::string_view peek(std::size_t least = 1) {
    if (buffer_.size() - next_ < least) fill(least);
    return {buffer_.data() + next_, buffer_.size() - next_};
  }
  void skip(std::size_t count) {
    assert(count <= buffer_.size() - next_);
    next_ += count;
  }

  // From here on, the bytes are LZ4 frames, and what they hold is read.
  void start_lz4();

  // About as many of the next bytes as they would be after start_text(), which is not called.
  std::string preview_text(std::size_t size);
  // From here on, the bytes are text. Does nothing the second time.
  void start_text();
  // The text up to the next `end`, which it includes, or else the rest. A message about one that
  // is too long calls it `what`. Implies start_text(), and the view lasts as peek()'s does.
  std::string_view read_through(char end, std::string_view what);
  // The same for the next line, without its end. Nothing after the last.
  std::optional<std::string_view> read_line();
  // Of the line that read_line() gave last, from 1.
  std::uint64_t line_number() const { return lines_read_; }

  // Some of the text. What is not UTF-8 is decoded by the code page that the user named, or else
  // that the file declared. Bytes that are still no text become kReplacement.
  std::string to_utf8(std::string_view text);
  // The same even for valid UTF-8, which a short name in GBK may happen to be.
  std::string from_code_page(std::string_view text);
  // It holds for the text that is decoded from now on. An unknown name declares nothing.
  void declare_encoding(const std::string& encoding);
  // Whether something that to_utf8() gave has lost characters in that way.
  bool is_garbled(std::string_view utf8) const;
  // Says why, as in "the text is not UTF-8".
  std::string encoding_fault() const;
  // Throws an InputError about the text, with that cause too if any of it was garbled.
  [[noreturn]] void fail(const std::string& message) const;

  // Such as "games.txt, line 3": the line that read_line() gave last, or another.
  std::string line_location() const { return line_location(lines_read_); }
  std::string line_location(std::uint64_t line) const;
  // Of the next byte. Such as "a.sgf, line 3, column 17" in text, and else "a.lib, byte 1,024".
  std::string location();
  std::string next_line_location();

 private:
  std::uint64_t offset() const { return dropped_ + next_; }
  void fill(std::size_t least);
  std::size_t read(std::span<char> room);
  std::size_t read_lz4(std::span<char> room);
  void check_end() const;
  std::optional<Decoder> wide_decoder();
  void check_is_text();
  void make_text_from(std::size_t start);
  void count_lines();

  std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> file_;
  std::optional<Lz4Decoder> lz4_;
  std::string name_;
  std::string buffer_;
  std::size_t next_ = 0;
  std::uint64_t dropped_ = 0;  // the offset of the buffer's start
  bool file_ended_ = false;
  bool ended_ = false;  // The buffer has the last of the bytes.

  bool text_ = false;
  bool after_return_ = false;
  std::optional<Decoder> wide_;       // for all of the text
  std::optional<Decoder> code_page_;  // for to_utf8()
  bool named_by_user_;
  bool garbled_ = false;  // anything that to_utf8() has given
  std::uint64_t lines_read_ = 0;

  // Lines are counted only for location(), and when the buffer is about to drop them.
  std::uint64_t counted_to_ = 0;
  std::uint64_t line_ends_ = 0;
  std::uint64_t line_start_ = 0;
};

}  // namespace jouseki::io
