// Which columns of a table name its players.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace jouseki::importing {

// Takes headings in UTF-8, and finds those such as "black", "White Player", "PB", "黑方" or
// "Белые".
std::vector<std::size_t> player_columns(const std::vector<std::string>& header);

}  // namespace jouseki::importing
