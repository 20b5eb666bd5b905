#include "result/hdf5/calls.h"

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstring>
#include <system_error>

#include "base/text.h"
#include "jouseki/error.h"

namespace jouseki::result::hdf5 {
namespace {

std::recursive_mutex library;

// The innermost entry of HDF5's error stack, or the system's error if a file could not be used.
std::string last_cause() {
  struct Cause {
    int error_number = errno;
    std::string text = "HDF5 gives no reason";
  } cause;
  // A write that fails while a file is being closed leaves no entry of its own.
  for (const int of_disk : {ENOSPC, EDQUOT, EFBIG, EIO}) {
    if (cause.error_number == of_disk) return std::generic_category().message(of_disk);
  }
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

}  // namespace

Calls::Calls(std::string_view failure) : lock_(library), failure_(failure) {
  H5Eget_auto2(H5E_DEFAULT, &printer_, &printer_data_);
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  errno = 0;
}

Calls::~Calls() { H5Eset_auto2(H5E_DEFAULT, printer_, printer_data_); }

void Calls::fail() const { throw Error(std::string(failure_) + ": " + last_cause()); }

void skip_exit_handler() { H5dont_atexit(); }

Handle::~Handle() {
  if (id_ < 0) return;
  const Calls quiet("");
  H5Idec_ref(id_);
}

std::int64_t Handle::release() { return std::exchange(id_, -1); }

Handle make_record(const Calls& call, const std::vector<std::string>& columns) {
  Handle record = call.own(H5Tcreate(H5T_COMPOUND, columns.size() * sizeof(std::uint64_t)));
  for (std::size_t i = 0; i < columns.size(); ++i) {
    call(H5Tinsert(record, columns[i].c_str(), i * sizeof(std::uint64_t), H5T_NATIVE_UINT64));
  }
  return record;
}

Handle make_type(const Calls& call, Type type) {
  if (type == Type::uint8) return call.own(H5Tcopy(H5T_NATIVE_UINT8));
  if (type == Type::int32) return call.own(H5Tcopy(H5T_NATIVE_INT32));
  if (type == Type::uint64) return call.own(H5Tcopy(H5T_NATIVE_UINT64));
  if (type == Type::count_row) return make_record(call, {"moves", "variants"});
  const Handle name = call.own(H5Tcopy(H5T_C_S1));
  call(H5Tset_size(name, sizeof(SegmentRow::file)));
  Handle row = call.own(H5Tcreate(H5T_COMPOUND, sizeof(SegmentRow)));
  call(H5Tinsert(row, "file", offsetof(SegmentRow, file), name));
  call(H5Tinsert(row, "moves", offsetof(SegmentRow, moves), H5T_NATIVE_UINT64));
  call(H5Tinsert(row, "first_row", offsetof(SegmentRow, first_row), H5T_NATIVE_UINT64));
  call(H5Tinsert(row, "rows", offsetof(SegmentRow, rows), H5T_NATIVE_UINT64));
  return row;
}

Handle make_space(const Calls& call, const Shape& shape, std::uint64_t max_rows) {
  const std::vector<hsize_t> sizes(shape.begin(), shape.end());
  std::vector<hsize_t> limits = sizes;
  limits.at(0) = std::max<hsize_t>(limits.at(0), max_rows);
  return call.own(H5Screate_simple(static_cast<int>(sizes.size()), sizes.data(), limits.data()));
}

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

}  // namespace jouseki::result::hdf5
