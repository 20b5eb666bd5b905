#include "run/checkpoint/fields.h"

#include <fcntl.h>
#include <fmt/format.h>

#include <charconv>
#include <sstream>

#include "base/bytes.h"
#include "base/file.h"
#include "base/text.h"
#include "result/checksum.h"

namespace jouseki::run {

std::optional<Fields> Fields::parse(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  Fields fields;
  std::istringstream lines{std::string(text)};
  for (std::string line; std::getline(lines, line);) {
    if (line.ends_with('\r')) line.pop_back();
    if (line.empty()) continue;
    const auto colon = line.find(": ");
    if (colon == line.npos) return {};
    fields.values_[line.substr(0, colon)] = line.substr(colon + 2);
  }
  const auto stored = fields.values_.extract("checksum");
  if (!stored || stored.mapped() != fmt::format("{:016x}", fields.checksum())) return {};
  return fields;
}

std::optional<Fields> Fields::read(const std::filesystem::path& path) {
  Bytes bytes(1 << 18);  // more than a command line can hold
  bytes.resize(File(path, O_RDONLY).read_at(0, bytes));
  return parse(std::string(bytes.begin(), bytes.end()));
}

void Fields::set(const std::string& name, const std::string& value) {
  if (value.find_first_of("\r\n") != value.npos) {
    throw InputError(fmt::format("the {} {} must be on one line", name, quote(value)));
  }
  values_[name] = value;
}

const std::string& Fields::text(const std::string& name) const {
  const auto found = values_.find(name);
  if (found == values_.end()) throw Error("the run's settings have no " + name);
  return found->second;
}

std::uint64_t Fields::number(const std::string& name) const {
  const std::string& digits = text(name);
  std::uint64_t value = 0;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), value).ec != std::errc()) {
    throw Error(fmt::format("the run's {} is {}, which is no number", name, quote(digits)));
  }
  return value;
}

std::uint64_t Fields::checksum() const { return result::crc64(lines()); }

std::string Fields::to_string() const {
  return fmt::format("{}checksum: {:016x}\n", lines(), checksum());
}

std::string Fields::lines() const {
  std::string text;
  for (const auto& [name, value] : values_) text += fmt::format("{}: {}\n", name, value);
  return text;
}

}  // namespace jouseki::run
