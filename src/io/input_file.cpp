#include "io/input_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "base/text.h"
#include "base/units.h"
#include "jouseki/error.h"

namespace jouseki::io {
namespace {

constexpr std::size_t kChunk = 1 << 16;

// UTF-16 with no mark shows in its ASCII characters, whose high bytes are all 0.
std::optional<std::endian> unmarked_utf16(std::string_view start) {
  start = start.substr(0, 512);
  std::array<std::size_t, 2> zeros{};
  for (std::size_t at = 0; at < start.size(); ++at) zeros[at % 2] += start[at] == 0 ? 1 : 0;
  const auto [fewer, more] = std::minmax(zeros[0], zeros[1]);
  if (4 * more <= start.size() || 16 * fewer > more) return {};
  return zeros[0] > zeros[1] ? std::endian::big : std::endian::little;
}

}  // namespace

// The bytes that a source has buffered, and then the rest of its stream.
class InputFile::Rest : public Stream {
 public:
  Rest(std::string_view buffered, std::unique_ptr<Stream> stream)
      : buffered_(buffered), stream_(std::move(stream)) {}

  std::size_t read(std::span<char> room) override {
    if (const std::size_t count = head_->read(room)) return count;
    return stream_ ? stream_->read(room) : 0;
  }

 private:
  std::string buffered_;
  std::unique_ptr<Stream> head_ = memory_stream(buffered_);
  std::unique_ptr<Stream> stream_;
};

InputFile::InputFile(std::unique_ptr<Stream> stream, std::string name)
    : stream_(std::move(stream)), name_(std::move(name)) {
  unpack_gzip();
}

InputFile InputFile::open(const std::filesystem::path& path) {
  const std::string name = path == "-" ? "standard input" : printable(path.string());
  return {path == "-" ? standard_input_stream(name) : file_stream(path, name), name};
}

InputFile InputFile::from_memory(std::string_view bytes, std::string name) {
  return {memory_stream(bytes), std::move(name)};
}

void InputFile::unpack_gzip() {
  packed_ = peek().starts_with('\x1F') && peek(2).starts_with("\x1F\x8B");
  if (packed_) stream_ = gunzip(take_rest(), name_);
}

void InputFile::decode_text() {
  if (text_) return;
  std::string_view start = peek();
  if (start.find_first_of("\xEF\xFE\xFF") == 0) start = peek(3);
  std::optional<std::endian> utf16;
  if (start.starts_with("\xEF\xBB\xBF")) {
    skip(3);
  } else if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) {
    utf16 = start[0] == '\xFF' ? std::endian::little : std::endian::big;
    skip(2);
  } else {
    utf16 = unmarked_utf16(start);
  }
  stream_ = with_plain_line_ends(utf16 ? from_utf16(take_rest(), *utf16) : take_rest());
  text_ = true;
}

std::unique_ptr<Stream> InputFile::take_rest() {
  auto rest = std::make_unique<Rest>(peek(0), std::move(stream_));
  next_ = end_ = dropped_ = 0;
  return rest;
}

void InputFile::fill(std::size_t least) {
  if (!stream_) return;
  if (text_) count_lines();
  if (next_ > 0) std::memmove(buffer_.data(), buffer_.data() + next_, end_ - next_);
  dropped_ += next_;
  end_ -= std::exchange(next_, 0);
  if (buffer_.size() < least + kChunk / 2) buffer_.resize(least + kChunk);
  while (stream_ && end_ < least) {
    const std::size_t got = stream_->read(std::span(buffer_).subspan(end_));
    if (got == 0) stream_.reset();
    end_ += got;
  }
}

std::optional<std::string_view> InputFile::read_line() {
  decode_text();
  for (std::size_t searched = 0;;) {
    const std::string_view text = peek(searched + 1);
    if (text.empty()) return {};
    const std::size_t length = std::min(text.find('\n', searched), text.size());
    if (length > kLongestLine) {
      throw InputError(fmt::format("{}: the line is longer than the limit of {} bytes",
                                   line_place(lines_read_ + 1), with_commas(kLongestLine)));
    }
    if (length < text.size() || text.size() == searched) {
      skip(std::min(length + 1, text.size()));
      ++lines_read_;
      return text.substr(0, length);
    }
    searched = text.size();
  }
}

void InputFile::count_lines() {
  const std::string_view fresh(buffer_.data() + (counted_to_ - dropped_), offset() - counted_to_);
  for (auto at = fresh.find('\n'); at != fresh.npos; at = fresh.find('\n', at + 1)) {
    ++line_ends_;
    line_start_ = counted_to_ + at + 1;
  }
  counted_to_ = offset();
}

std::string InputFile::line_place(std::uint64_t line) const {
  return fmt::format("{}, line {}", name_, line);
}

std::string InputFile::place() {
  if (!text_) return fmt::format("{}, byte {}", name_, with_commas(offset()));
  count_lines();
  return fmt::format("{}, column {}", line_place(line_ends_ + 1), offset() - line_start_ + 1);
}

}  // namespace jouseki::io
