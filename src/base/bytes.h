// Values to bytes and back, for messages between ranks and for shards. Every supported machine is
// little-endian, so the bytes mean the same everywhere.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "jouseki/error.h"

namespace jouseki::inline base {

static_assert(std::endian::native == std::endian::little);

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

template <class T>
concept Plain = std::has_unique_object_representations_v<T>;

template <Plain T>
ByteView bytes_of(std::span<const T> values) {
  return {reinterpret_cast<const std::uint8_t*>(values.data()), values.size_bytes()};
}

class Packer {
 public:
  template <Plain T>
  Packer& put(const T& value) {
    return append(bytes_of(std::span(&value, 1)));
  }
  template <Plain T>
  Packer& put_list(const std::vector<T>& values) {
    return put<std::uint64_t>(values.size()).append(bytes_of(std::span(values)));
  }
  Packer& put_text(std::string_view text) {
    return put<std::uint64_t>(text.size()).append(bytes_of(std::span(text)));
  }

  Bytes take() { return std::move(bytes_); }

 private:
  Packer& append(ByteView more) {
    const std::size_t size = bytes_.size();
    bytes_.resize(size + more.size());
    if (!more.empty()) std::memcpy(bytes_.data() + size, more.data(), more.size());
    return *this;
  }

  Bytes bytes_;
};

// Takes values in the order in which they were put.
class Unpacker {
 public:
  explicit Unpacker(ByteView bytes) : left_(bytes) {}

  template <Plain T>
  T get() {
    T value;
    std::memcpy(&value, take(1, sizeof value).data(), sizeof value);
    return value;
  }
  template <Plain T>
  std::vector<T> get_list() {
    const ByteView stored = take(get<std::uint64_t>(), sizeof(T));
    std::vector<T> values(stored.size() / sizeof(T));
    if (!values.empty()) std::memcpy(values.data(), stored.data(), stored.size());
    return values;
  }
  std::string get_text() {
    const ByteView stored = take(get<std::uint64_t>(), 1);
    return {stored.begin(), stored.end()};
  }

 private:
  ByteView take(std::uint64_t count, std::size_t each) {
    if (count > left_.size() / each) throw Error("a record ends too early");
    const ByteView taken = left_.first(count * each);
    left_ = left_.subspan(taken.size());
    return taken;
  }

  ByteView left_;
};

}  // namespace jouseki::inline base
