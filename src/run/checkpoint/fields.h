// Small text files of "name: value" lines that end in a checksum.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace jouseki::run {

class Fields {
 public:
  // Nothing if the text is not such a file, or fails its checksum.
  static std::optional<Fields> parse(std::string_view text);
  // Parses a file, which an editor may have saved. Throws Error if it cannot be read.
  static std::optional<Fields> read(const std::filesystem::path& path);
  // Writes a new file. Throws Error.
  void write(const std::filesystem::path& path) const;

  // Throws InputError for a value with a line break.
  void set(const std::string& name, const std::string& value);
  void set(const std::string& name, std::uint64_t value) { set(name, std::to_string(value)); }

  void erase(const std::string& name) { values_.erase(name); }

  bool empty() const { return values_.empty(); }
  bool has(const std::string& name) const { return values_.contains(name); }
  // These throw Error if there is no such value.
  const std::string& text(const std::string& name) const;
  std::uint64_t number(const std::string& name) const;

  // Each of these returns a value as the two above do, and removes it.
  std::string take_text(const std::string& name);
  std::uint64_t take_number(const std::string& name);

  std::uint64_t checksum() const;
  std::string to_string() const;

 private:
  std::string lines() const;

  std::map<std::string, std::string> values_;
};

}  // namespace jouseki::run
