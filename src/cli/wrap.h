// Sentences broken into lines that fit a terminal or a sheet of paper.
#pragma once

#include <string>
#include <string_view>

namespace jouseki::cli {

// Lines of at most 80 columns, each with its newline. The first starts with `lead`, and the others
// with as many spaces. It counts bytes, so a line with other text than ASCII is shorter.
std::string wrap(std::string_view text, std::string_view lead = "");

}  // namespace jouseki::cli
