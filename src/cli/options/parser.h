// Reads a command line into the values that a table of options points to.
//
// This is the only file that knows CLI11, whose header takes longer to compile than all the
// commands do.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/options/options.h"

namespace jouseki::cli {

struct Parsed {
  std::optional<std::string> help;  // if the words ask for it, and then nothing was read
  std::vector<std::string> warnings;
};

// `words` follow the command's name, which is such as "jouseki count". Throws InputError.
Parsed parse(const Options& options, const std::string& name, const std::string& summary,
             std::span<const std::string> words);

}  // namespace jouseki::cli
