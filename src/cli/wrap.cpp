#include "cli/wrap.h"

#include <algorithm>

namespace jouseki::cli {

std::string wrap(std::string_view text, std::string_view lead) {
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

}  // namespace jouseki::cli
