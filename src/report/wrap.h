// Sentences broken into lines that fit a terminal or a sheet of paper.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace jouseki::report {

// Lines of at most 80 columns, each with its newline. The first starts with `lead`, and the others
// with as many spaces. It counts bytes, so a line with other text than ASCII is shorter.
inline std::string wrap(std::string_view text, std::string_view lead = "") {
  constexpr std::size_t kColumns = 80;
  const std::size_t room = kColumns - lead.size();
  std::string lines(lead);
  while (text.size() > room) {
    const auto space = std::min(text.rfind(' ', room), room);
    lines.append(text.substr(0, space)).append("\n").append(lead.size(), ' ');
    text.remove_prefix(text[space] == ' ' ? space + 1 : space);
  }
  return lines.append(text) + '\n';
}

}  // namespace jouseki::report
