#include <fcntl.h>

#include <memory>

#include "result/hdf5/calls.h"
#include "result/hdf5/global_heap.h"

namespace jouseki::result::hdf5 {
namespace {

constexpr const char* kReferenceTag = "jouseki heap reference";

// The attribute, if it is there and is one value of that class.
std::optional<Handle> find_attribute(const Calls& call, hid_t object, const std::string& name,
                                     H5T_class_t kind) {
  if (call(H5Aexists(object, name.c_str())) == 0) return {};
  Handle attribute = call.own(H5Aopen(object, name.c_str(), H5P_DEFAULT));
  if (H5Tget_class(call.own(H5Aget_type(attribute))) != kind) return {};
  if (H5Sget_simple_extent_npoints(call.own(H5Aget_space(attribute))) != 1) return {};
  return attribute;
}

// A conversion that changes nothing, to our own opaque type and no other.
herr_t leave_as_stored(hid_t, hid_t to, H5T_cdata_t* state, std::size_t, std::size_t, std::size_t,
                       void*, void*, hid_t) {
  if (state->command != H5T_CONV_INIT) return 0;
  const std::unique_ptr<char, herr_t (*)(void*)> tag(H5Tget_tag(to), H5free_memory);
  return tag && std::string_view(tag.get()) == kReferenceTag ? 0 : -1;
}

// Where a string of variable length is, without letting HDF5 go there.
HeapReference reference_in(const Calls& call, hid_t attribute, hid_t type) {
  HeapReference reference{};
  const Handle opaque = call.own(H5Tcreate(H5T_OPAQUE, reference.size()));
  call(H5Tset_tag(opaque, kReferenceTag));
  call(H5Tregister(H5T_PERS_SOFT, kReferenceTag, type, opaque, leave_as_stored));
  const herr_t status = H5Aread(attribute, opaque, reference.data());
  H5Tunregister(H5T_PERS_SOFT, kReferenceTag, H5I_INVALID_HID, H5I_INVALID_HID, leave_as_stored);
  call(status);
  return reference;
}

}  // namespace

void set_attribute(const Calls& call, hid_t object, const std::string& name, hid_t type,
                   const void* value) {
  const Handle space = call.own(H5Screate(H5S_SCALAR));
  const Handle attribute =
      call.own(H5Acreate2(object, name.c_str(), type, space, H5P_DEFAULT, H5P_DEFAULT));
  call(H5Awrite(attribute, type, value));
}

std::optional<std::int64_t> Object::integer(const std::string& name) const {
  const Calls call(failure_);
  const auto attribute = find_attribute(call, handle_, name, H5T_INTEGER);
  if (!attribute) return {};
  std::int64_t value = 0;
  call(H5Aread(*attribute, H5T_NATIVE_INT64, &value));
  return value;
}

void Object::set(const std::string& name, std::int64_t value) const {
  const Calls call(failure_);
  set_attribute(call, handle_, name, H5T_NATIVE_INT64, &value);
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
  hsize_t user_block = 0;
  call(H5Pget_userblock(call.own(H5Fget_create_plist(handle_)), &user_block));
  return heap_text(base::File(path_, O_RDONLY), user_block, reference_in(call, *attribute, type));
}

void Object::set(const std::string& name, const std::string& value) const {
  const Calls call(failure_);
  const Handle type = call.own(H5Tcopy(H5T_C_S1));
  call(H5Tset_size(type, H5T_VARIABLE));  // which h5py reads as str, not bytes
  call(H5Tset_cset(type, H5T_CSET_UTF8));
  const char* characters = value.c_str();
  set_attribute(call, handle_, name, type, &characters);
}

}  // namespace jouseki::result::hdf5
