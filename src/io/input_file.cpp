#include "io/input_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#include "base/file.h"
#include "base/text.h"
#include "base/typed_error.h"
#include "base/units.h"

namespace jouseki::io {
namespace {

constexpr std::size_t kChunk = 1 << 16;

std::string name_of(const std::filesystem::path& path) {
  return path == "-" ? "standard input" : printable(path.string());
}

int open_to_read(const std::filesystem::path& path) {
  const int descriptor = path == "-" ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                     : ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor >= 0) return descriptor;
  const int cause = errno;
  throw InputError(file_failure("read", name_of(path), cause));
}

}  // namespace

InputFile::InputFile(const std::filesystem::path& path, const std::string& encoding)
    : InputFile(open_to_read(path), name_of(path), encoding) {}

InputFile::InputFile(int descriptor, std::string name, const std::string& encoding)
    : file_(::gzdopen(descriptor, "rb"), ::gzclose),
      name_(std::move(name)),
      code_page_(Decoder::named(encoding)),
      named_by_user_(code_page_) {
  assert(descriptor >= 0 && named_by_user_ != encoding.empty());
  if (!file_) throw std::bad_alloc();
}

bool InputFile::is_gzip() const { return ::gzdirect(file_.get()) == 0; }

void InputFile::fill(std::size_t least) {
  if (ended_) return;
  if (text_) count_lines();
  buffer_.erase(0, next_);
  dropped_ += std::exchange(next_, 0);
  while (!ended_ && buffer_.size() < least) {
    const std::size_t start = buffer_.size();
    buffer_.resize(start + kChunk);
    const std::span room = std::span(buffer_).subspan(start);
    std::size_t got = 0;
    try {
      got = lz4_ ? read_lz4(room) : read(room);
    } catch (const InputError&) {
      buffer_.resize(start);
      ended_ = true;
      throw;
    }
    buffer_.resize(start + got);
    ended_ = lz4_ ? got == 0 : file_ended_;
    if (text_) make_text_from(start);
  }
}

std::size_t InputFile::read(std::span<char> room) {
  if (file_ended_) return 0;
  const int got = ::gzread(file_.get(), room.data(), room.size());
  file_ended_ = got <= 0 || (!is_gzip() && std::cmp_less(got, room.size()));
  if (file_ended_) check_end();
  return std::max(got, 0);
}

void InputFile::start_lz4() {
  lz4_.emplace().add(peek());
  buffer_.resize(next_);
  ended_ = false;
}

std::size_t InputFile::read_lz4(std::span<char> room) {
  assert(lz4_);
  for (;;) {
    const auto got = lz4_->decode(room);
    if (!got) throw TypedError(Corrupt(), name_ + ": the LZ4 data is damaged");
    if (*got > 0) return *got;
    const std::size_t more = read(room);
    if (more == 0 && lz4_->in_frame()) throw InputError(name_ + ": the LZ4 data is cut short");
    if (more == 0) return 0;
    lz4_->add({room.data(), more});
  }
}

void InputFile::check_end() const {
  int status = Z_OK;
  ::gzerror(file_.get(), &status);
  if (status == Z_OK) return;
  if (status == Z_MEM_ERROR) throw std::bad_alloc();
  if (status == Z_ERRNO) throw InputError(file_failure("read", name_, errno));
  const auto byte = ::gzoffset(file_.get());  // which a pipe does not have
  const std::string place = name_ + (byte < 0 ? "" : ", byte " + with_commas(byte));
  if (status == Z_BUF_ERROR) throw InputError(place + ": the gzip data is cut short");
  throw TypedError(Corrupt(), place + ": the gzip data is damaged");
}

std::optional<Decoder> InputFile::wide_decoder() {
  constexpr std::size_t kLongestMark = 4;
  auto decoder = Decoder::marked(peek(kLongestMark).substr(0, kLongestMark));
  if (!decoder && code_page_) decoder = Decoder::named(code_page_->name());
  if (decoder && decoder->keeps_ascii()) decoder.reset();
  return decoder;
}

// No text has zero bytes among its first characters, but UTF-16 has one in each ASCII character.
void InputFile::check_is_text() {
  constexpr std::size_t kStart = 1024;
  const std::string_view start =
      trimmed(peek(kStart).substr(0, kStart), [](char c) { return c == 0; });
  if (std::ranges::count(start, '\0') == 0) return;
  throw TypedError(UnsureEncoding(),
                   name_ + " has zero bytes, as UTF-16 with no byte-order mark does");
}

std::string InputFile::preview_text(std::size_t size) {
  assert(!text_);
  std::string text(peek(size).substr(0, size));
  if (auto wide = wide_decoder()) text = wide->decode(text, false);
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  std::ranges::replace(text, '\r', '\n');
  return text;
}

void InputFile::start_text() {
  if (text_) return;
  wide_ = wide_decoder();
  if (!wide_) check_is_text();
  text_ = true;
  make_text_from(next_);
  if (peek(kByteOrderMark.size()).starts_with(kByteOrderMark)) skip(kByteOrderMark.size());
  counted_to_ = line_start_ = offset();
}

void InputFile::make_text_from(std::size_t start) {
  if (wide_) buffer_.replace(start, buffer_.npos, wide_->decode(buffer_.substr(start), ended_));
  if (!after_return_ && buffer_.find('\r', start) == buffer_.npos) return;
  char* kept = &buffer_[start];
  for (const char c : std::string_view(buffer_).substr(start)) {
    if (c != '\n' || !after_return_) *kept++ = c == '\r' ? '\n' : c;
    after_return_ = c == '\r';
  }
  buffer_.resize(kept - buffer_.data());
}

std::string_view InputFile::read_through(char end, std::string_view what) {
  start_text();
  for (std::size_t searched = 0;;) {
    const std::string_view text = peek(searched + 1);
    const std::size_t length = std::min(text.find(end, searched), text.size());
    if (length > kLongestLine) {
      throw InputError(fmt::format("{}: {} is longer than the limit of {} bytes",
                                   next_line_location(), what, with_commas(kLongestLine)));
    }
    if (length < text.size() || text.size() == searched) {
      skip(std::min(length + 1, text.size()));
      return text.substr(0, length + 1);
    }
    searched = text.size();
  }
}

std::optional<std::string_view> InputFile::read_line() {
  const std::string_view line = read_through('\n', "the line");
  if (line.empty()) return {};
  ++lines_read_;
  return line.substr(0, line.size() - (line.back() == '\n' ? 1 : 0));
}

std::string InputFile::to_utf8(std::string_view text) {
  if (is_ascii(text) || is_utf8(text)) return std::string(text);
  std::string utf8 = from_code_page(text);
  garbled_ |= utf8.find(kReplacement) != utf8.npos;
  return utf8;
}

std::string InputFile::from_code_page(std::string_view text) {
  return code_page_ ? code_page_->decode(text) : encode_utf8(decode_utf8(text));
}

void InputFile::declare_encoding(const std::string& encoding) {
  if (named_by_user_) return;
  code_page_ = Decoder::named(encoding);
  // A file that says UTF-16 in ASCII was saved again in another encoding.
  if (code_page_ && !code_page_->keeps_ascii()) code_page_.reset();
}

bool InputFile::is_garbled(std::string_view utf8) const {
  return garbled_ && utf8.find(kReplacement) != utf8.npos;
}

std::string InputFile::encoding_fault() const {
  return "the text is not " + (code_page_ ? printable(code_page_->name()) : "UTF-8");
}

void InputFile::fail(const std::string& message) const {
  if (garbled_) throw TypedError(UnsureEncoding(), message + "; " + encoding_fault());
  throw InputError(message);
}

void InputFile::count_lines() {
  const std::string_view fresh(buffer_.data() + (counted_to_ - dropped_), offset() - counted_to_);
  for (auto at = fresh.find('\n'); at != fresh.npos; at = fresh.find('\n', at + 1)) {
    ++line_ends_;
    line_start_ = counted_to_ + at + 1;
  }
  counted_to_ = offset();
}

std::string InputFile::line_location(std::uint64_t line) const {
  return fmt::format("{}, line {}", name_, line);
}

std::string InputFile::location() {
  if (!text_) return fmt::format("{}, byte {}", name_, with_commas(offset()));
  const std::string line = next_line_location();
  return fmt::format("{}, column {}", line, offset() - line_start_ + 1);
}

std::string InputFile::next_line_location() {
  count_lines();
  return line_location(line_ends_ + 1);
}

}  // namespace jouseki::io
