// A thin layer over HDF5's C API: handles that close themselves, and errors as exceptions.
//
// Every function here may be called from any thread, and none prints HDF5's error stack.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace jouseki::result::hdf5 {

// After a failed write, HDF5 can crash in its own exit handler. A program, which unlike a library
// knows that it closes all its files, calls this before anything else here.
void skip_exit_handler();

// HDF5 refuses to open a file twice with different settings for its lock. Code that shares a
// process with other users of HDF5 calls this, to read with the default ones as they do.
void read_with_default_locking();

// An hid_t that is released with its owner.
class Handle {
 public:
  explicit Handle(std::int64_t id) : id_(id) {}
  Handle(Handle&& other) noexcept : id_(other.release()) {}
  Handle& operator=(Handle&&) = delete;
  ~Handle();

  operator std::int64_t() const { return id_; }
  std::int64_t release();

 private:
  std::int64_t id_;
};

// A row of /counts.
struct CountRow {
  std::uint64_t moves;
  std::uint64_t variants;
};

// A row of /segments.
struct SegmentRow {
  std::array<char, 64> file;  // padded with zeros
  std::uint64_t moves;
  std::uint64_t first_row;
  std::uint64_t rows;
};

enum class Type { uint8, int32, uint64, count_row, segment_row };
using Shape = std::vector<std::uint64_t>;

// What has attributes: a dataset, or a file, whose attributes are those of its root.
class Object {
 public:
  std::optional<std::int64_t> integer(const std::string& name) const;
  void set(const std::string& name, std::int64_t value) const;
  void set(const std::string& name, const std::string& value) const;

 protected:
  Object(Handle handle, std::string failure)
      : handle_(std::move(handle)), failure_(std::move(failure)) {}

  Handle handle_;
  std::string failure_;  // how a message about it starts
};

class Dataset : public Object {
 public:
  const Shape& shape() const { return shape_; }
  bool has_type(Type type) const;

  // Whole rows, from `first` on.
  void read(Type type, std::uint64_t first, std::uint64_t rows, void* values) const;
  void write(Type type, std::uint64_t first, std::uint64_t rows, const void* values) const;

  // The names of the fields of a table. It has none unless its values are records.
  std::vector<std::string> columns() const;
  // All of a table that File::add_table() made, row after row.
  std::vector<std::uint64_t> read_table() const;

  // The rows in a chunk, if chunks are single columns that pass through deflate and Fletcher-32.
  std::optional<std::uint64_t> column_chunk_rows() const;
  // Such a chunk, as it is stored. One that was never written is an error.
  std::vector<std::uint8_t> read_chunk(std::uint64_t first_row, int column) const;
  void write_chunk(std::uint64_t first_row, int column, std::span<const std::uint8_t> bytes) const;
  // Band after band, and in each, column after column.
  void write_bands(std::uint64_t first_row, std::uint64_t chunk_rows,
                   std::span<const std::vector<std::uint8_t>> chunks) const;

  // Reports the errors of writes that HDF5 had put off.
  void close();

 private:
  friend class File;
  Dataset(Handle handle, std::string failure);

  Shape shape_;
};

class File : public Object {
 public:
  static File open(const std::filesystem::path& path);
  // Messages speak of `known_as`. The same contents always give the same bytes.
  static File create(const std::filesystem::path& path, const std::filesystem::path& known_as);
  static bool is_hdf5(const std::filesystem::path& path);

  File(File&&) = default;
  ~File();

  // Requires a file that is not being written.
  std::optional<std::string> text(const std::string& name) const;

  // Names are such as "/positions/5".
  bool has(const std::string& name) const;
  Dataset dataset(const std::string& name) const;
  // In chunks of so many rows of one column, compressed and checksummed. Bytes that were never
  // written read as 255, which is no point. The least int32 stands for a missing one, and the
  // attribute _FillValue says so to xarray and netCDF.
  Dataset add_dataset(const std::string& name, Type type, const Shape& shape,
                      std::uint64_t chunk_rows) const;

  // A list of records with a uint64 for each column, compressed and checksummed. The cells come row
  // after row. Requires at least one.
  Dataset add_table(const std::string& name, const std::vector<std::string>& columns,
                    std::span<const std::uint64_t> cells) const;

  // Reports the errors of writes that HDF5 had put off. Requires its datasets to be closed.
  void close();

 private:
  File(Handle handle, std::string failure, std::filesystem::path path);
  Dataset add(const std::string& name, const Handle& type, const Handle& space,
              const Handle& layout) const;

  std::filesystem::path path_;
  std::unique_ptr<std::vector<char>> buffer_;  // of a file that is being written
};

}  // namespace jouseki::result::hdf5
