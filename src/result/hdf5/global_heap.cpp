#include "result/hdf5/global_heap.h"

#include <algorithm>
#include <map>
#include <string_view>

#include "base/bytes.h"
#include "base/text.h"
#include "jouseki/error.h"

namespace jouseki::result::hdf5 {
namespace {

constexpr std::string_view kSignature = "GCOL\x01";
constexpr std::uint64_t kHeaderBytes = 16;  // of a collection, and of an object
constexpr std::uint64_t kMaxBytes = 1 << 28;

[[noreturn]] void fail(const base::File& file) {
  throw Error(printable(file.path().string()) + " is damaged: its global heap cannot be read");
}

std::string read(const base::File& file, std::uint64_t offset, std::uint64_t size) {
  const std::uint64_t end = file.size();
  if (offset > end || size > std::min(end - offset, kMaxBytes)) fail(file);
  std::string bytes(size, '\0');
  if (file.read_at(offset, {reinterpret_cast<std::uint8_t*>(bytes.data()), size}) < size) {
    fail(file);
  }
  return bytes;
}

template <class Number>
Number number_at(std::string_view bytes, std::size_t offset) {
  return Unpacker(bytes_of(std::span(bytes.substr(offset)))).get<Number>();
}

// By their indexes.
std::map<std::uint32_t, std::string> objects_at(const base::File& file, std::uint64_t address) {
  const std::string header = read(file, address, kHeaderBytes);
  const auto total = number_at<std::uint64_t>(header, 8);
  if (!header.starts_with(kSignature) || total < kHeaderBytes) fail(file);
  const std::string body = read(file, address + kHeaderBytes, total - kHeaderBytes);

  std::map<std::uint32_t, std::string> objects;
  std::string_view left = body;
  while (left.size() >= kHeaderBytes) {
    const auto index = number_at<std::uint16_t>(left, 0);
    const auto size = number_at<std::uint64_t>(left, 8);
    if (index == 0 && size == left.size()) return objects;
    left.remove_prefix(kHeaderBytes);
    if (index == 0 || size > left.size() / 8 * 8) fail(file);
    if (!objects.emplace(index, left.substr(0, size)).second) fail(file);
    left.remove_prefix((size + 7) / 8 * 8);
  }
  if (left.size() % 8 != 0) fail(file);
  return objects;
}

}  // namespace

std::string heap_text(const base::File& file, std::uint64_t origin,
                      const HeapReference& reference) {
  Unpacker fields(reference);
  const auto length = fields.get<std::uint32_t>();
  const auto address = fields.get<std::uint64_t>();
  if (length == 0) return "";
  const auto objects = objects_at(file, origin + address);
  const auto text = objects.find(fields.get<std::uint32_t>());
  if (text == objects.end() || text->second.size() != length) fail(file);
  return text->second;
}

std::vector<std::string> heap_objects(const base::File& file) {
  // No call tells where the collections are. Nothing else has these eight bytes but by a chance
  // of one in 2^64.
  const std::string start = std::string(kSignature) + std::string(3, '\0');
  const std::string bytes = read(file, 0, file.size());
  std::vector<std::string> objects;
  for (auto at = bytes.find(start); at != bytes.npos; at = bytes.find(start, at + 1)) {
    for (const auto& [index, object] : objects_at(file, at)) objects.push_back(object);
  }
  return objects;
}

}  // namespace jouseki::result::hdf5
