// Streams of bytes, and the filters that a Source stacks on them.
#pragma once

#include <bit>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace jouseki::io {

class Stream {
 public:
  virtual ~Stream() = default;

  // Writes the next bytes, and returns how many: 0 only at the end. Waits for no more than the
  // first. Requires room for at least 16.
  virtual std::size_t read(std::span<char> room) = 0;
};

// `name` is for messages.
std::unique_ptr<Stream> file_stream(const std::filesystem::path& path, std::string name);
std::unique_ptr<Stream> standard_input_stream(std::string name);
std::unique_ptr<Stream> memory_stream(std::string_view bytes);

// Gives all that it can unpack before it reports damage.
std::unique_ptr<Stream> gunzip(std::unique_ptr<Stream> packed, std::string name);
// Gives UTF-8, with U+FFFD for half a character.
std::unique_ptr<Stream> from_utf16(std::unique_ptr<Stream> text, std::endian order);
// Turns "\r\n" and "\r" into "\n".
std::unique_ptr<Stream> with_plain_line_ends(std::unique_ptr<Stream> text);

}  // namespace jouseki::io
