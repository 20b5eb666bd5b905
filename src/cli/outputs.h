// The files that a command writes, and the one check that none is another, one that it reads,
// or a file of a run.
#pragma once

#include <cstdio>
#include <list>
#include <optional>
#include <string>

#include "io/output_file.h"

namespace jouseki::cli {

// Each function throws InputError.
class Outputs {
 public:
  // --json takes standard output. From here on, a signal leaves no draft behind.
  explicit Outputs(bool json);

  // The file that an option names, or null if it was not given.
  io::OutputFile* add(const std::string& option, const std::optional<std::string>& name);
  void check_spares(const std::filesystem::path& input) const;

  // Whether a file or JSON goes to standard output, which then has no room for text.
  bool take_standard_output() const;
  std::FILE* for_text() const { return take_standard_output() ? stderr : stdout; }

 private:
  std::list<std::pair<std::string, io::OutputFile>> files_;
};

}  // namespace jouseki::cli
