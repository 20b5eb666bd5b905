#include "result/hdf5.h"

#include <hdf5.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <cstring>
#include <forward_list>
#include <mutex>
#include <string_view>
#include <system_error>
#include <utility>

#include "base/text.h"
#include "jouseki/error.h"

namespace jouseki::result::hdf5 {
namespace {

static_assert(std::is_same_v<hid_t, std::int64_t>);

constexpr std::size_t kWriteBuffer = 1 << 18;

// The innermost entry of HDF5's error stack, or the system's error if a file could not be used.
std::string last_cause() {
  struct Cause {
    int error_number = errno;
    std::string text = "HDF5 gives no reason";
  } cause;
  const auto innermost = [](unsigned depth, const H5E_error2_t* entry, void* data) -> herr_t {
    Cause& found = *static_cast<Cause*>(data);
    if (depth > 0 || entry->desc == nullptr) return 0;
    const bool of_system = entry->maj_num == H5E_IO || std::strstr(entry->desc, "errno") != nullptr;
    found.text = of_system && found.error_number != 0
                     ? std::generic_category().message(found.error_number)
                     : printable(entry->desc);
    return 0;
  };
  H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, innermost, &cause);
  return cause.text;
}

// Holds the library for one operation, with its printing of errors off, and checks its calls.
class Calls {
 public:
  explicit Calls(std::string_view failure) : lock_(mutex()), failure_(failure) {
    H5Eget_auto2(H5E_DEFAULT, &printer_, &printer_data_);
    H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
    errno = 0;
  }
  Calls(const Calls&) = delete;
  Calls& operator=(const Calls&) = delete;
  ~Calls() { H5Eset_auto2(H5E_DEFAULT, printer_, printer_data_); }

  template <class Status>
  Status operator()(Status status) const {
    if (status < 0) throw Error(std::string(failure_) + ": " + last_cause());
    return status;
  }
  Handle own(hid_t id) const { return Handle((*this)(id)); }

 private:
  static std::recursive_mutex& mutex() {
    static std::recursive_mutex library;
    return library;
  }

  std::scoped_lock<std::recursive_mutex> lock_;
  std::string_view failure_;
  H5E_auto2_t printer_ = nullptr;
  void* printer_data_ = nullptr;
};

Handle make_type(const Calls& call, Type type) {
  if (type == Type::uint8) return call.own(H5Tcopy(H5T_NATIVE_UINT8));
  if (type == Type::int32) return call.own(H5Tcopy(H5T_NATIVE_INT32));
  if (type == Type::uint64) return call.own(H5Tcopy(H5T_NATIVE_UINT64));
  Handle row = call.own(H5Tcreate(H5T_COMPOUND, sizeof(CountRow)));
  call(H5Tinsert(row, "moves", offsetof(CountRow, moves), H5T_NATIVE_UINT64));
  call(H5Tinsert(row, "variants", offsetof(CountRow, variants), H5T_NATIVE_UINT64));
  return row;
}

Handle make_space(const Calls& call, const Shape& shape) {
  const std::vector<hsize_t> sizes(shape.begin(), shape.end());
  return call.own(H5Screate_simple(static_cast<int>(sizes.size()), sizes.data(), nullptr));
}

// The spaces in memory and in the file for whole rows of a dataset.
std::pair<Handle, Handle> select_rows(const Calls& call, Shape shape, std::uint64_t first,
                                      std::uint64_t rows) {
  Handle stored = make_space(call, shape);
  shape.at(0) = rows;
  std::vector<hsize_t> start(shape.size());
  start[0] = first;
  const std::vector<hsize_t> sizes(shape.begin(), shape.end());
  call(H5Sselect_hyperslab(stored, H5S_SELECT_SET, start.data(), nullptr, sizes.data(), nullptr));
  return {make_space(call, shape), std::move(stored)};
}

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

void set_attribute(const Calls& call, hid_t file, const std::string& name, hid_t type,
                   const void* value) {
  const Handle space = call.own(H5Screate(H5S_SCALAR));
  const Handle attribute =
      call.own(H5Acreate2(file, name.c_str(), type, space, H5P_DEFAULT, H5P_DEFAULT));
  call(H5Awrite(attribute, type, value));
}

// The attribute, if it is there and is one value of that class.
std::optional<Handle> find_attribute(const Calls& call, hid_t file, const std::string& name,
                                     H5T_class_t kind) {
  if (call(H5Aexists(file, name.c_str())) == 0) return {};
  Handle attribute = call.own(H5Aopen(file, name.c_str(), H5P_DEFAULT));
  if (H5Tget_class(call.own(H5Aget_type(attribute))) != kind) return {};
  if (H5Sget_simple_extent_npoints(call.own(H5Aget_space(attribute))) != 1) return {};
  return attribute;
}

}  // namespace

void skip_exit_handler() { H5dont_atexit(); }

Handle::~Handle() {
  if (id_ < 0) return;
  const Calls quiet("");
  H5Idec_ref(id_);
}

std::int64_t Handle::release() { return std::exchange(id_, -1); }

Dataset::Dataset(Handle handle, std::string failure)
    : handle_(std::move(handle)), failure_(std::move(failure)) {
  const Calls call(failure_);
  std::array<hsize_t, H5S_MAX_RANK> sizes{};
  const int rank =
      call(H5Sget_simple_extent_dims(call.own(H5Dget_space(handle_)), sizes.data(), nullptr));
  shape_.assign(sizes.begin(), sizes.begin() + rank);
}

bool Dataset::has_type(Type type) const {
  const Calls call(failure_);
  const Handle native =
      call.own(H5Tget_native_type(call.own(H5Dget_type(handle_)), H5T_DIR_DEFAULT));
  return call(H5Tequal(native, make_type(call, type))) > 0;
}

void Dataset::read(Type type, std::uint64_t first, std::uint64_t rows, void* values) const {
  if (rows == 0 || std::ranges::count(shape_, 0) > 0) return;
  const Calls call(failure_);
  const auto [memory, stored] = select_rows(call, shape_, first, rows);
  call(H5Dread(handle_, make_type(call, type), memory, stored, H5P_DEFAULT, values));
}

void Dataset::write(Type type, std::uint64_t first, std::uint64_t rows, const void* values) const {
  if (rows == 0 || std::ranges::count(shape_, 0) > 0) return;
  const Calls call(failure_);
  const auto [memory, stored] = select_rows(call, shape_, first, rows);
  call(H5Dwrite(handle_, make_type(call, type), memory, stored, H5P_DEFAULT, values));
}

std::optional<std::uint64_t> Dataset::column_chunk_rows() const {
  const Calls call(failure_);
  const Handle made = call.own(H5Dget_create_plist(handle_));
  const auto filter = [&](unsigned index) {
    return H5Pget_filter2(made, index, nullptr, nullptr, nullptr, 0, nullptr, nullptr);
  };
  std::array<hsize_t, 2> chunk{};
  if (H5Pget_layout(made) != H5D_CHUNKED || H5Pget_chunk(made, 2, chunk.data()) != 2 ||
      chunk[1] != 1 || H5Pget_nfilters(made) != 2 || filter(0) != H5Z_FILTER_DEFLATE ||
      filter(1) != H5Z_FILTER_FLETCHER32) {
    return {};
  }
  return chunk[0];
}

std::vector<std::uint8_t> Dataset::read_chunk(std::uint64_t first_row, int column) const {
  const Calls call(failure_);
  const std::array<hsize_t, 2> at = {first_row, static_cast<hsize_t>(column)};
  hsize_t size = 0;
  call(H5Dget_chunk_storage_size(handle_, at.data(), &size));
  if (size == 0) throw Error(failure_ + ": a chunk was never written");
  std::vector<std::uint8_t> bytes(size);
  std::uint32_t skipped_filters = 0;
#if H5_VERSION_GE(2, 0, 0)
  std::size_t room = bytes.size();
  call(H5Dread_chunk2(handle_, H5P_DEFAULT, at.data(), &skipped_filters, bytes.data(), &room));
#else
  call(H5Dread_chunk(handle_, H5P_DEFAULT, at.data(), &skipped_filters, bytes.data()));
#endif
  if (skipped_filters != 0) throw Error(failure_ + ": a chunk has skipped a filter");
  return bytes;
}

void Dataset::write_chunk(std::uint64_t first_row, int column,
                          std::span<const std::uint8_t> bytes) const {
  const Calls call(failure_);
  const std::array<hsize_t, 2> at = {first_row, static_cast<hsize_t>(column)};
  call(H5Dwrite_chunk(handle_, H5P_DEFAULT, 0, at.data(), bytes.size(), bytes.data()));
}

void Dataset::close() {
  const Calls call(failure_);
  call(H5Dclose(handle_.release()));
}

File::File(Handle handle, std::string failure)
    : handle_(std::move(handle)), failure_(std::move(failure)) {}

File File::open(const std::filesystem::path& path) {
  const std::string failure = "cannot read " + printable(path.string());
  const Calls call(failure);
  return {call.own(H5Fopen(path.c_str(), H5F_ACC_RDONLY, lockless_access(call))), failure};
}

File File::create(const std::filesystem::path& path, const std::filesystem::path& known_as) {
  const std::string failure = "cannot write " + printable(known_as.string());
  const Calls call(failure);
  const Handle access = lockless_access(call);
  // Older formats keep no checksum of their chunk index.
  call(H5Pset_libver_bounds(access, H5F_LIBVER_V110, H5F_LIBVER_V110));
  // Chunks are a few kilobytes, and the default driver makes a system call for each. So lay them
  // end to end, and let stdio gather them.
  call(H5Pset_small_data_block_size(access, 0));
  call(H5Pset_fapl_stdio(access));
  Handle file =
      call.own(H5Fcreate(path.c_str(), H5F_ACC_TRUNC, timeless(call, H5P_FILE_CREATE), access));
  void* stream = nullptr;
  call(H5Fget_vfd_handle(file, access, &stream));
  // Never freed: a file that HDF5 has failed to close uses its buffer until the program ends.
  static auto& buffers = *new std::forward_list<std::vector<char>>;
  std::setvbuf(*static_cast<std::FILE**>(stream), buffers.emplace_front(kWriteBuffer).data(),
               _IOFBF, kWriteBuffer);
  return {std::move(file), failure};
}

bool File::is_hdf5(const std::filesystem::path& path) {
  const Calls quiet("");
  return H5Fis_hdf5(path.c_str()) > 0;
}

std::optional<std::string> File::text(const std::string& name) const {
  const Calls call(failure_);
  const auto attribute = find_attribute(call, handle_, name, H5T_STRING);
  if (!attribute) return {};
  const Handle type = call.own(H5Aget_type(*attribute));
  if (call(H5Tis_variable_str(type)) == 0) {
    std::vector<char> padded(H5Tget_size(type) + 1);
    call(H5Aread(*attribute, type, padded.data()));
    return padded.data();
  }
  char* stored = nullptr;
  call(H5Aread(*attribute, type, &stored));
  std::string value = stored == nullptr ? "" : stored;
  H5free_memory(stored);
  return value;
}

std::optional<std::int64_t> File::integer(const std::string& name) const {
  const Calls call(failure_);
  const auto attribute = find_attribute(call, handle_, name, H5T_INTEGER);
  if (!attribute) return {};
  std::int64_t value = 0;
  call(H5Aread(*attribute, H5T_NATIVE_INT64, &value));
  return value;
}

void File::set(const std::string& name, const std::string& value) const {
  const Calls call(failure_);
  const Handle type = call.own(H5Tcopy(H5T_C_S1));
  call(H5Tset_size(type, H5T_VARIABLE));  // which h5py reads as str, not bytes
  call(H5Tset_cset(type, H5T_CSET_UTF8));
  const char* characters = value.c_str();
  set_attribute(call, handle_, name, type, &characters);
}

void File::set(const std::string& name, std::int64_t value) const {
  const Calls call(failure_);
  set_attribute(call, handle_, name, H5T_NATIVE_INT64, &value);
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
  for (auto slash = name.find('/', 1); slash != name.npos; slash = name.find('/', slash + 1)) {
    const std::string group = name.substr(0, slash);
    if (has(group)) continue;
    call.own(H5Gcreate2(handle_, group.c_str(), H5P_DEFAULT, timeless(call, H5P_GROUP_CREATE),
                        H5P_DEFAULT));
  }
  const Handle layout = timeless(call, H5P_DATASET_CREATE);
  if (std::ranges::count(shape, 0) == 0) {
    const std::array<hsize_t, 2> chunk = {std::min(chunk_rows, shape[0]), 1};
    call(H5Pset_chunk(layout, static_cast<int>(shape.size()), chunk.data()));
    if (type != Type::uint8) call(H5Pset_shuffle(layout));
    call(H5Pset_deflate(layout, 1));
    call(H5Pset_fletcher32(layout));
  }
  const std::uint8_t no_point = 255;
  if (type == Type::uint8) call(H5Pset_fill_value(layout, H5T_NATIVE_UINT8, &no_point));
  return {call.own(H5Dcreate2(handle_, name.c_str(), make_type(call, type), make_space(call, shape),
                              H5P_DEFAULT, layout, H5P_DEFAULT)),
          failure_};
}

void File::close() {
  const Calls call(failure_);
  assert(H5Fget_obj_count(handle_, H5F_OBJ_DATASET) == 0);
  call(H5Fclose(handle_.release()));
}

}  // namespace jouseki::result::hdf5
