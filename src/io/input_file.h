// The bytes or the lines of a file, standard input or memory, in a stream.
//
// A source unpacks gzip by itself. Once it is read as text it also drops a byte-order mark, turns
// UTF-16 into UTF-8 and ends every line in one '\n', so no reader meets those again. Bytes in any
// other encoding pass unchanged. Every failure is an InputError that names the source.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/stream.h"

namespace jouseki::io {

class InputFile {
 public:
  // In bytes. It bounds the memory that a source takes.
  static constexpr std::size_t kLongestLine = 1 << 20;

  // "-" is standard input. A pipe or a terminal is never asked for more than the caller needs.
  static InputFile open(const std::filesystem::path& path);
  // The bytes must outlive the source.
  static InputFile from_memory(std::string_view bytes, std::string name = "text");

  // For messages, and safe to print.
  const std::string& name() const { return name_; }
  bool was_packed() const { return packed_; }

  // Some of the bytes that come next: at least `least`, unless the source ends first. The view
  // lasts until the next call that reads.
  std::string_view peek(std::size_t least = 1) {
    if (end_ - next_ < least) fill(least);
    return {buffer_.data() + next_, end_ - next_};
  }
  // Requires that peek() has shown so many.
  void skip(std::size_t count) { next_ += count; }
  // How many bytes have been skipped or read, after unpacking and decoding.
  std::uint64_t offset() const { return dropped_ + next_; }

  // From here on, the bytes are text. Does nothing the second time.
  void decode_text();
  // The next line without its end, or nothing after the last. Implies decode_text(). The view
  // lasts until the next call that reads.
  std::optional<std::string_view> read_line();
  // Of the line that read_line() gave last, from 1.
  std::uint64_t line_number() const { return lines_read_; }

  // Such as "games.txt, line 3": the line that read_line() gave last, or another.
  std::string line_place() const { return line_place(lines_read_); }
  std::string line_place(std::uint64_t line) const;
  // Of the next byte. Such as "a.sgf, line 3, column 17" in text, and else "a.lib, byte 1,024".
  std::string place();

 private:
  class Rest;

  InputFile(std::unique_ptr<Stream> stream, std::string name);

  void unpack_gzip();
  void fill(std::size_t least);
  void count_lines();
  // Gives up what is unread, for a filter to read from.
  std::unique_ptr<Stream> take_rest();

  std::unique_ptr<Stream> stream_;  // null once it has ended
  std::string name_;
  std::vector<char> buffer_;
  std::size_t next_ = 0;
  std::size_t end_ = 0;
  std::uint64_t dropped_ = 0;  // the offset of the buffer's start
  bool packed_ = false;
  bool text_ = false;
  std::uint64_t lines_read_ = 0;

  // place() counts lines only when it is asked, and when the buffer is about to drop them.
  std::uint64_t counted_to_ = 0;
  std::uint64_t line_ends_ = 0;
  std::uint64_t line_start_ = 0;
};

}  // namespace jouseki::io
