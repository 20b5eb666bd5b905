// A shard is the output of one finished task, in a run whose result is one file.
//
//   head     "jouseki1", the run's fingerprint, the CRC of the shard's file name   3 x 8 bytes
//   records  each a 4-byte length and that many bytes, which mean something to the task alone
//   tail     the task's variants, the file's size, the CRC of all that precedes it  3 x 8 bytes
//
// It gets its name only when it is whole, and it is checked whenever it is read. So neither a crash
// nor a bad disk can put a wrong byte into a result: the worst they can cost is the task.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "base/bytes.h"
#include "base/file.h"
#include "base/stop.h"

namespace jouseki::run {

// The size of the head and the tail together.
inline constexpr std::uint64_t kShardFrameBytes = 48;

// Where a shard is, and which run it must be from.
struct ShardId {
  std::filesystem::path path;
  std::uint64_t fingerprint;
};

class ShardWriter {
 public:
  // If `eager`, what is written starts for the disk at once.
  ShardWriter(const ShardId& id, bool eager);

  // Requires a record that is not empty.
  void add(ByteView record);
  // Ends the shard and gives it its name.
  void publish(std::uint64_t variants);
  // The same, but it returns only when the shard would survive a power cut.
  void publish_durably(std::uint64_t variants);

 private:
  void end(std::uint64_t variants);
  void append(ByteView bytes);
  void flush();

  Draft draft_;
  File file_;
  bool eager_;
  Bytes buffer_;
  std::uint64_t written_ = 0;
  std::uint64_t crc_ = 0;
};

// Each of its functions throws result::DamagedFile.
class ShardReader {
 public:
  // Checks the head and the tail.
  explicit ShardReader(const ShardId& id);

  std::uint64_t variants() const { return variants_; }

  // The next record, which lasts until the next call. It is not to be trusted before finish().
  ByteView next();
  // The next record, which must have this size.
  ByteView next(std::size_t size);
  // Checks that there are no more records, and that the ones read were intact.
  void finish();
  // Checks the whole shard instead of reading its records.
  void check(const StopFlag& stop = kNeverStop);

 private:
  [[noreturn]] void fail(const std::string& how) const;
  void read(std::uint64_t offset, std::span<std::uint8_t> bytes) const;
  ByteView take(std::uint64_t count);

  File file_;
  std::uint64_t variants_ = 0;
  std::uint64_t expected_crc_ = 0;
  std::uint64_t crc_ = 0;
  std::uint64_t covered_ = 0;  // the bytes that the CRC covers
  std::uint64_t loaded_ = 0;
  std::uint64_t taken_ = 0;
  Bytes buffer_;  // ends with the byte before `loaded_`
};

}  // namespace jouseki::run
