// Writing some of a rule's variants to the file that a user named, in any format.
//
//   const Output output("known.sgf");  // before the expensive work
//   output.check(rule);
//   ...
//   output.write(rule, keys, "the variants that games.rif passes through");
#pragma once

#include <functional>
#include <optional>

#include "export/formats/writer.h"

namespace jouseki::exporting {

class Output {
 public:
  // `file` may be "-". With no format, its extension decides, and "-" means pos. Throws InputError
  // if the format is unknown or the file could not be written. Changes no file.
  explicit Output(const std::string& file, const std::optional<std::string>& format = {});

  const std::filesystem::path& path() const { return path_; }
  Format format() const { return format_; }
  bool is_standard_output() const { return path_ == io::kStandardOutput; }

  // Throws InputError if the format gives rows, and numbering the rule's would take minutes.
  void check(const Rule& rule) const;
  // Throws InputError if writing would replace that file.
  void check_is_not(const std::filesystem::path& input) const;

  // Writes each variant once, in row order. Requires keys of the rule's variants, in any order.
  // The file appears whole or not at all, and a closed pipe ends the writing quietly.
  void write(const Rule& rule, std::vector<Key> variants, const std::string& selection) const;
  // The same for whatever `fill` gives to the writer.
  void write(const Contents& contents, const std::function<void(Writer&)>& fill) const;

 private:
  std::filesystem::path path_;
  Format format_;
};

}  // namespace jouseki::exporting
