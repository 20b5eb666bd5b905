#include "io/stream.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <new>
#include <system_error>
#include <utility>
#include <vector>

#include "base/text.h"
#include "base/units.h"
#include "jouseki/error.h"

namespace jouseki::io {
namespace {

constexpr std::size_t kChunk = 1 << 16;

// Unlike File, it reads pipes, and takes a file that cannot be read for bad input.
class DescriptorStream : public Stream {
 public:
  // Takes the result of the call that opened the descriptor.
  DescriptorStream(int descriptor, std::string name)
      : descriptor_(descriptor), name_(std::move(name)) {
    if (descriptor_ < 0) fail();
  }
  DescriptorStream(const DescriptorStream&) = delete;
  DescriptorStream& operator=(const DescriptorStream&) = delete;
  ~DescriptorStream() override { ::close(descriptor_); }

  std::size_t read(std::span<char> room) override {
    for (;;) {
      const ssize_t got = ::read(descriptor_, room.data(), room.size());
      if (got >= 0) return got;
      if (errno != EINTR) fail();
    }
  }

 private:
  [[noreturn]] void fail() const {
    throw InputError(
        fmt::format("cannot read {}: {}", name_, std::generic_category().message(errno)));
  }

  int descriptor_;
  std::string name_;
};

class MemoryStream : public Stream {
 public:
  explicit MemoryStream(std::string_view bytes) : bytes_(bytes) {}

  std::size_t read(std::span<char> room) override {
    const std::size_t count = bytes_.copy(room.data(), room.size());
    bytes_.remove_prefix(count);
    return count;
  }

 private:
  std::string_view bytes_;
};

class Gunzip : public Stream {
 public:
  Gunzip(std::unique_ptr<Stream> packed, std::string name)
      : packed_(std::move(packed)), name_(std::move(name)) {
    constexpr int kGzipWrapper = 16;
    if (inflateInit2(&zlib_, kGzipWrapper + MAX_WBITS) != Z_OK) throw std::bad_alloc();
  }
  Gunzip(const Gunzip&) = delete;
  Gunzip& operator=(const Gunzip&) = delete;
  ~Gunzip() override { inflateEnd(&zlib_); }

  std::size_t read(std::span<char> room) override {
    zlib_.next_out = reinterpret_cast<Bytef*>(room.data());
    zlib_.avail_out = room.size();
    while (zlib_.avail_out == room.size()) {
      if (status_ == Z_MEM_ERROR) throw std::bad_alloc();
      if (status_ != Z_OK && status_ != Z_STREAM_END) fail("is damaged");
      if (zlib_.avail_in == 0) {
        zlib_.next_in = reinterpret_cast<Bytef*>(input_.data());
        zlib_.avail_in = packed_->read(input_);
        taken_ += zlib_.avail_in;
      }
      if (status_ == Z_STREAM_END) {
        // Files that were joined have another member, and files from a tape have padding.
        if (zlib_.avail_in == 0 || *zlib_.next_in == 0) return 0;
        inflateReset(&zlib_);
      }
      status_ = inflate(&zlib_, Z_NO_FLUSH);
      if (status_ == Z_BUF_ERROR) fail("is cut short");
    }
    return room.size() - zlib_.avail_out;
  }

 private:
  [[noreturn]] void fail(std::string_view how) const {
    throw InputError(fmt::format("{}, byte {}: the gzip data {}", name_,
                                 with_commas(taken_ - zlib_.avail_in), how));
  }

  std::unique_ptr<Stream> packed_;
  std::string name_;
  std::vector<char> input_ = std::vector<char>(kChunk);
  std::uint64_t taken_ = 0;
  z_stream zlib_{};
  int status_ = Z_OK;
};

class FromUtf16 : public Stream {
 public:
  FromUtf16(std::unique_ptr<Stream> text, std::endian order)
      : text_(std::move(text)), high_byte_(order == std::endian::big ? 0 : 1) {}

  std::size_t read(std::span<char> room) override {
    while (given_ == output_.size()) {
      if (!decode_more()) return 0;
    }
    const std::size_t count = output_.copy(room.data(), room.size(), given_);
    given_ += count;
    return count;
  }

 private:
  static constexpr char32_t kReplacement = U'\uFFFD';

  static bool leads(char32_t unit) { return (unit & 0xFC00) == 0xD800; }
  static bool trails(char32_t unit) { return (unit & 0xFC00) == 0xDC00; }

  char32_t unit(std::size_t at) const {
    return static_cast<unsigned char>(input_[at + high_byte_]) << 8 |
           static_cast<unsigned char>(input_[at + 1 - high_byte_]);
  }

  bool decode_more() {
    const std::size_t got = text_->read(std::span(input_).subspan(held_));
    const std::size_t size = held_ + got;
    if (size == 0) return false;
    std::u32string characters;
    std::size_t at = 0;
    for (; at + 2 <= size; at += 2) {
      const char32_t first = unit(at);
      if (leads(first) && at + 4 > size) break;
      if (leads(first) && trails(unit(at + 2))) {
        at += 2;
        characters += static_cast<char32_t>(0x10000 + ((first & 0x3FF) << 10 | (unit(at) & 0x3FF)));
      } else {
        characters += leads(first) || trails(first) ? kReplacement : first;
      }
    }
    if (got == 0) characters += kReplacement;
    held_ = got == 0 ? 0 : size - at;
    std::memmove(input_.data(), input_.data() + at, held_);
    output_ = encode_utf8(characters);
    given_ = 0;
    return true;
  }

  std::unique_ptr<Stream> text_;
  int high_byte_;
  std::vector<char> input_ = std::vector<char>(kChunk);
  std::size_t held_ = 0;  // the start of a character whose end has not come yet
  std::string output_;
  std::size_t given_ = 0;
};

class PlainLineEnds : public Stream {
 public:
  explicit PlainLineEnds(std::unique_ptr<Stream> text) : text_(std::move(text)) {}

  std::size_t read(std::span<char> room) override {
    for (;;) {
      const std::size_t got = text_->read(room);
      if (!after_return_ && std::memchr(room.data(), '\r', got) == nullptr) return got;
      std::size_t kept = 0;
      for (const char c : room.first(got)) {
        if (c != '\n' || !after_return_) room[kept++] = c == '\r' ? '\n' : c;
        after_return_ = c == '\r';
      }
      if (kept > 0 || got == 0) return kept;
    }
  }

 private:
  std::unique_ptr<Stream> text_;
  bool after_return_ = false;
};

}  // namespace

std::unique_ptr<Stream> file_stream(const std::filesystem::path& path, std::string name) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  return std::make_unique<DescriptorStream>(descriptor, std::move(name));
}

std::unique_ptr<Stream> standard_input_stream(std::string name) {
  const int descriptor = ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
  return std::make_unique<DescriptorStream>(descriptor, std::move(name));
}

std::unique_ptr<Stream> memory_stream(std::string_view bytes) {
  return std::make_unique<MemoryStream>(bytes);
}

std::unique_ptr<Stream> gunzip(std::unique_ptr<Stream> packed, std::string name) {
  return std::make_unique<Gunzip>(std::move(packed), std::move(name));
}

std::unique_ptr<Stream> from_utf16(std::unique_ptr<Stream> text, std::endian order) {
  return std::make_unique<FromUtf16>(std::move(text), order);
}

std::unique_ptr<Stream> with_plain_line_ends(std::unique_ptr<Stream> text) {
  return std::make_unique<PlainLineEnds>(std::move(text));
}

}  // namespace jouseki::io
