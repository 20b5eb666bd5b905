#include <algorithm>
#include <array>
#include <atomic>
#include <cassert>
#include <cstdio>
#include <forward_list>
#include <limits>

#include "base/text.h"
#include "jouseki/error.h"
#include "result/hdf5/calls.h"

namespace jouseki::result::hdf5 {
namespace {

constexpr std::size_t kWriteBuffer = 1 << 18;
constexpr std::uint8_t kNoPoint = 255;
constexpr std::int32_t kNoNumber = std::numeric_limits<std::int32_t>::min();

std::atomic<bool> default_locking = false;

// HDF5 stamps each object with the time by default, which would make equal results differ.
Handle timeless(const Calls& call, hid_t kind) {
  Handle properties = call.own(H5Pcreate(kind));
  call(H5Pset_obj_track_times(properties, false));
  return properties;
}

// A result is never changed once it has its name, and some cluster file systems refuse locks.
Handle lockless_access(const Calls& call) {
  Handle access = call.own(H5Pcreate(H5P_FILE_ACCESS));
  call(H5Pset_file_locking(access, false, true));
  return access;
}

Handle write_access(const Calls& call) {
  Handle access = lockless_access(call);
  // Older formats keep no checksum of their chunk index.
  call(H5Pset_libver_bounds(access, H5F_LIBVER_V110, H5F_LIBVER_V110));
  // Chunks are a few kilobytes, and the default driver makes a system call for each. So lay them
  // end to end, and let stdio gather them.
  call(H5Pset_small_data_block_size(access, 0));
  call(H5Pset_fapl_stdio(access));
  // Space held in reserve for the index would leave gaps among the chunks.
  call(H5Pset_meta_block_size(access, 0));
  return access;
}

// A file that HDF5 has failed to close uses its buffer until the program ends.
void keep_for_good(std::unique_ptr<std::vector<char>> buffer) {
  static auto& kept = *new std::forward_list<std::unique_ptr<std::vector<char>>>;
  kept.push_front(std::move(buffer));
}

// Each chunk has so many rows of one column, and is compressed and checksummed.
void store_in_chunks(const Calls& call, const Handle& layout, const Shape& shape,
                     std::uint64_t rows, bool shuffle) {
  const std::array<hsize_t, 2> chunk = {rows, 1};
  call(H5Pset_chunk(layout, static_cast<int>(shape.size()), chunk.data()));
  if (shuffle) call(H5Pset_shuffle(layout));
  call(H5Pset_deflate(layout, 1));
  call(H5Pset_fletcher32(layout));
}

}  // namespace

void read_with_default_locking() { default_locking = true; }

File::File(Handle handle, std::string failure, std::filesystem::path path)
    : Object(std::move(handle), std::move(failure)), path_(std::move(path)) {}

File::~File() {
  if (!buffer_) return;
  const Calls quiet("");
  if (H5Fget_obj_count(handle_, H5F_OBJ_DATASET) == 0 && H5Fclose(handle_.release()) >= 0) return;
  keep_for_good(std::move(buffer_));
}

File File::open(const std::filesystem::path& path) {
  const std::string failure = "cannot read " + printable(path.string());
  const Calls call(failure);
  const Handle access =
      default_locking ? call.own(H5Pcreate(H5P_FILE_ACCESS)) : lockless_access(call);
  return {call.own(H5Fopen(path.c_str(), H5F_ACC_RDONLY, access)), failure, path};
}

File File::create(const std::filesystem::path& path, const std::filesystem::path& known_as) {
  const std::string failure = "cannot write " + printable(known_as.string());
  const Calls call(failure);
  const Handle access = write_access(call);
  File file(
      call.own(H5Fcreate(path.c_str(), H5F_ACC_TRUNC, timeless(call, H5P_FILE_CREATE), access)),
      failure, path);
  void* stream = nullptr;
  call(H5Fget_vfd_handle(file.handle_, access, &stream));
  file.buffer_ = std::make_unique<std::vector<char>>(kWriteBuffer);
  std::setvbuf(*static_cast<std::FILE**>(stream), file.buffer_->data(), _IOFBF, kWriteBuffer);
  return file;
}

bool File::is_hdf5(const std::filesystem::path& path) {
  const Calls quiet("");
  return H5Fis_hdf5(path.c_str()) > 0;
}

bool File::has(const std::string& name) const {
  const Calls call(failure_);
  const std::string parent = name.substr(0, name.rfind('/'));
  return (parent.empty() || has(parent)) && call(H5Lexists(handle_, name.c_str(), H5P_DEFAULT)) > 0;
}

Dataset File::dataset(const std::string& name) const {
  const std::string failure = failure_ + ", " + name;
  const Calls call(failure);
  if (!has(name)) throw Error(failure + ": it is missing");
  return {call.own(H5Dopen2(handle_, name.c_str(), H5P_DEFAULT)), failure};
}

Dataset File::add_dataset(const std::string& name, Type type, const Shape& shape,
                          std::uint64_t chunk_rows) const {
  const Calls call(failure_);
  const Handle layout = timeless(call, H5P_DATASET_CREATE);
  const bool empty = std::ranges::count(shape, 0) > 0;
  if (!empty) store_in_chunks(call, layout, shape, chunk_rows, type != Type::uint8);
  if (type == Type::uint8) call(H5Pset_fill_value(layout, H5T_NATIVE_UINT8, &kNoPoint));
  if (type == Type::int32) call(H5Pset_fill_value(layout, H5T_NATIVE_INT32, &kNoNumber));
  Dataset dataset =
      add(name, make_type(call, type), make_space(call, shape, empty ? 0 : chunk_rows), layout);
  if (type == Type::int32) {
    set_attribute(call, dataset.handle_, "_FillValue", H5T_NATIVE_INT32, &kNoNumber);
  }
  return dataset;
}

Dataset File::add_table(const std::string& name, const std::vector<std::string>& columns,
                        std::span<const std::uint64_t> cells) const {
  const Calls call(failure_);
  const Shape shape = {cells.size() / columns.size()};
  const Handle layout = timeless(call, H5P_DATASET_CREATE);
  store_in_chunks(call, layout, shape, shape[0], true);
  const Handle record = make_record(call, columns);
  Dataset table = add(name, record, make_space(call, shape), layout);
  call(H5Dwrite(table.handle_, record, H5S_ALL, H5S_ALL, H5P_DEFAULT, cells.data()));
  return table;
}

Dataset File::add(const std::string& name, const Handle& type, const Handle& space,
                  const Handle& layout) const {
  const Calls call(failure_);
  for (auto slash = name.find('/', 1); slash != name.npos; slash = name.find('/', slash + 1)) {
    const std::string group = name.substr(0, slash);
    if (has(group)) continue;
    call.own(H5Gcreate2(handle_, group.c_str(), H5P_DEFAULT, timeless(call, H5P_GROUP_CREATE),
                        H5P_DEFAULT));
  }
  return {
      call.own(H5Dcreate2(handle_, name.c_str(), type, space, H5P_DEFAULT, layout, H5P_DEFAULT)),
      failure_};
}

void File::close() {
  const Calls call(failure_);
  assert(H5Fget_obj_count(handle_, H5F_OBJ_DATASET) == 0);
  call(H5Fclose(handle_.release()));
  buffer_.reset();
}

}  // namespace jouseki::result::hdf5
