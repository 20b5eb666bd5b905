#include "run/checkpoint/shard.h"

#include <fcntl.h>

#include <algorithm>
#include <array>
#include <cassert>

#include "base/folder.h"
#include "result/checksum.h"
#include "result/format.h"

namespace jouseki::run {
namespace {

using Frame = std::array<std::uint64_t, 3>;  // the head or the tail

static_assert(2 * sizeof(Frame) == kShardFrameBytes);

constexpr auto kMagic =
    std::bit_cast<std::uint64_t>(std::array{'j', 'o', 'u', 's', 'e', 'k', 'i', '1'});
constexpr std::uint64_t kBufferBytes = 1 << 18;
constexpr std::uint32_t kLongestRecord = 1 << 27;

Frame head_of(const ShardId& id) {
  return {kMagic, id.fingerprint, result::crc64(id.path.filename().string())};
}

template <class T>
ByteView view(const T& value) {
  return bytes_of(std::span(&value, 1));
}

File open_shard(const std::filesystem::path& path) {
  try {
    return {path, O_RDONLY};
  } catch (const Error& error) {
    throw result::DamagedFile(
        path, is_absent(path) ? "is missing" : std::string("is lost: ") + error.what());
  }
}

}  // namespace

ShardWriter::ShardWriter(const ShardId& id, bool eager)
    : draft_(id.path), file_(draft_.path(), O_WRONLY | O_CREAT | O_EXCL), eager_(eager) {
  append(view(head_of(id)));
}

void ShardWriter::add(ByteView record) {
  assert(!record.empty());
  if (record.size() > kLongestRecord) throw Error("a task's output is too large; use more tasks");
  append(view(static_cast<std::uint32_t>(record.size())));
  append(record);
  if (buffer_.size() >= kBufferBytes) flush();
}

void ShardWriter::publish(std::uint64_t variants) {
  end(variants);
  draft_.publish();
}

void ShardWriter::publish_durably(std::uint64_t variants) {
  end(variants);
  draft_.publish_durably();
}

void ShardWriter::end(std::uint64_t variants) {
  const std::uint64_t size = written_ + buffer_.size() + sizeof(Frame);
  append(view(variants));
  append(view(size));
  append(view(result::crc64(buffer_, crc_)));
  flush();
  file_.close();
}

void ShardWriter::append(ByteView bytes) {
  buffer_.insert(buffer_.end(), bytes.begin(), bytes.end());
}

void ShardWriter::flush() {
  constexpr std::uint64_t kSyncBytes = 8 << 20;
  crc_ = result::crc64(buffer_, crc_);
  file_.write(buffer_);
  if (eager_ && written_ % kSyncBytes + buffer_.size() >= kSyncBytes) file_.start_sync();
  written_ += buffer_.size();
  buffer_.clear();
}

ShardReader::ShardReader(const ShardId& id) : file_(open_shard(id.path)) {
  const std::uint64_t size = file_.size();
  if (size < kShardFrameBytes) fail("is truncated");
  std::array<std::uint8_t, sizeof(Frame)> bytes{};
  read(0, bytes);
  const auto head = std::bit_cast<Frame>(bytes);
  read(size - sizeof(Frame), bytes);
  const auto tail = std::bit_cast<Frame>(bytes);

  const Frame expected = head_of(id);
  if (head[0] != expected[0]) fail("does not start like a shard");
  if (head[1] != expected[1]) fail("is from another run");
  if (head[2] != expected[2]) fail("is from another task");
  if (tail[1] != size) fail("is truncated or has a damaged end");
  variants_ = tail[0];
  expected_crc_ = tail[2];
  covered_ = size - sizeof expected_crc_;
}

ByteView ShardReader::next() {
  if (taken_ == 0) take(sizeof(Frame));
  const auto size = Unpacker(take(sizeof(std::uint32_t))).get<std::uint32_t>();
  if (size == 0 || size > kLongestRecord) fail("has a damaged record");
  return take(size);
}

ByteView ShardReader::next(std::size_t size) {
  const ByteView record = next();
  if (record.size() != size) fail("has a damaged record");
  return record;
}

void ShardReader::finish() {
  if (taken_ == 0) take(sizeof(Frame));
  if (taken_ + sizeof(Frame) - sizeof expected_crc_ != covered_) fail("has a damaged record");
  check();
}

void ShardReader::check(const StopFlag& stop) {
  for (; taken_ < covered_; stop.check()) take(std::min(kBufferBytes, covered_ - taken_));
  if (crc_ != expected_crc_) fail("fails its checksum");
}

void ShardReader::fail(const std::string& how) const {
  throw result::DamagedFile(file_.path(), how);
}

void ShardReader::read(std::uint64_t offset, std::span<std::uint8_t> bytes) const {
  std::size_t got = 0;
  try {
    got = file_.read_at(offset, bytes);
  } catch (const Error& error) {
    fail(std::string("is lost: ") + error.what());
  }
  if (got < bytes.size()) fail("is truncated");
}

ByteView ShardReader::take(std::uint64_t count) {
  if (count > covered_ - taken_) fail("has a damaged record");
  if (const std::uint64_t ready = loaded_ - taken_; ready < count) {
    const std::uint64_t more = std::min(std::max(count, kBufferBytes) - ready, covered_ - loaded_);
    if (ready > 0) std::memmove(buffer_.data(), &buffer_[buffer_.size() - ready], ready);
    buffer_.resize(ready + more);
    const auto fresh = std::span(buffer_).subspan(ready);
    read(loaded_, fresh);
    crc_ = result::crc64(fresh, crc_);
    loaded_ += more;
  }
  const ByteView bytes = ByteView(buffer_).last(loaded_ - taken_).first(count);
  taken_ += count;
  return bytes;
}

}  // namespace jouseki::run
