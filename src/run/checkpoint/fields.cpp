#include "run/checkpoint/fields.h"

#include <fcntl.h>
#include <fmt/format.h>

#include <sstream>

#include "base/file.h"
#include "base/text.h"
#include "base/units.h"
#include "io/input_file.h"
#include "jouseki/error.h"
#include "result/checksum.h"

namespace jouseki::run {

std::optional<Fields> Fields::parse(std::string_view text) {
  Fields fields;
  std::istringstream lines{std::string(text)};
  for (std::string line; std::getline(lines, line);) {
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
  io::InputFile file(path);
  file.start_text();
  return parse(file.peek(1 << 24));  // enough for a line about each rank of any job
}

void Fields::write(const std::filesystem::path& path) const {
  File file(path, O_WRONLY | O_CREAT | O_EXCL);
  file.write(to_string());
  file.close();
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
  if (const auto value = parse_number<std::uint64_t>(digits)) return *value;
  throw Error(fmt::format("the run's {} is {}, which is no number", name, quote(digits)));
}

std::string Fields::take_text(const std::string& name) {
  std::string value = text(name);
  erase(name);
  return value;
}

std::uint64_t Fields::take_number(const std::string& name) {
  const std::uint64_t value = number(name);
  erase(name);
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
