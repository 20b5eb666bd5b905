// What the files of the HDF5 layer share: checked calls into the library, its types and its spaces.
#pragma once

#include <hdf5.h>

#include <mutex>
#include <string_view>
#include <utility>

#include "result/hdf5.h"

namespace jouseki::result::hdf5 {

static_assert(std::is_same_v<hid_t, std::int64_t>);

// Holds the library for one operation, with its printing of errors off, and checks its calls.
class Calls {
 public:
  explicit Calls(std::string_view failure);
  Calls(const Calls&) = delete;
  Calls& operator=(const Calls&) = delete;
  ~Calls();

  template <class Status>
  Status operator()(Status status) const {
    if (status < 0) fail();
    return status;
  }
  Handle own(hid_t id) const { return Handle((*this)(id)); }

 private:
  [[noreturn]] void fail() const;

  std::scoped_lock<std::recursive_mutex> lock_;
  std::string_view failure_;
  H5E_auto2_t printer_ = nullptr;
  void* printer_data_ = nullptr;
};

Handle make_type(const Calls& call, Type type);
// A record with a uint64 for each column.
Handle make_record(const Calls& call, const std::vector<std::string>& columns);
// It may grow to `max_rows`, if that is more than it has.
Handle make_space(const Calls& call, const Shape& shape, std::uint64_t max_rows = 0);
// The spaces in memory and in the file for whole rows of a dataset.
std::pair<Handle, Handle> select_rows(const Calls& call, Shape shape, std::uint64_t first,
                                      std::uint64_t rows);

// Gives an object a new attribute of one value.
void set_attribute(const Calls& call, hid_t object, const std::string& name, hid_t type,
                   const void* value);

}  // namespace jouseki::result::hdf5
