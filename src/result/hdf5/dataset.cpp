#include <algorithm>
#include <array>

#include "jouseki/error.h"
#include "result/hdf5/calls.h"

namespace jouseki::result::hdf5 {

Dataset::Dataset(Handle handle, std::string failure)
    : Object(std::move(handle), std::move(failure)) {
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

std::vector<std::string> Dataset::columns() const {
  const Calls call(failure_);
  const Handle type = call.own(H5Dget_type(handle_));
  std::vector<std::string> names(H5Tget_class(type) == H5T_COMPOUND ? call(H5Tget_nmembers(type))
                                                                    : 0);
  for (unsigned i = 0; i < names.size(); ++i) {
    const std::unique_ptr<char, decltype(&H5free_memory)> name(H5Tget_member_name(type, i),
                                                               H5free_memory);
    if (name) names[i] = name.get();
  }
  return names;
}

std::vector<std::uint64_t> Dataset::read_table() const {
  const Calls call(failure_);
  const std::vector<std::string> names = columns();
  std::vector<std::uint64_t> cells(shape_.at(0) * names.size());
  call(H5Dread(handle_, make_record(call, names), H5S_ALL, H5S_ALL, H5P_DEFAULT, cells.data()));
  return cells;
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

void Dataset::write_bands(std::uint64_t first_row, std::uint64_t chunk_rows,
                          std::span<const std::vector<std::uint8_t>> chunks) const {
  const Calls call(failure_);
  const std::uint64_t columns = shape_.size() > 1 ? shape_[1] : 1;
  for (std::size_t i = 0; i < chunks.size(); ++i) {
    const std::array<hsize_t, 2> at = {first_row + i / columns * chunk_rows, i % columns};
    call(H5Dwrite_chunk(handle_, H5P_DEFAULT, 0, at.data(), chunks[i].size(), chunks[i].data()));
  }
}

void Dataset::close() {
  const Calls call(failure_);
  call(H5Dclose(handle_.release()));
}

}  // namespace jouseki::result::hdf5
