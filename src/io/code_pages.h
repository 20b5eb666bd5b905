// Text that may be in a legacy code page, which no file reliably names.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace jouseki::io {

// What the bytes may say, in UTF-8: themselves if they are UTF-8, and else their text in each
// Chinese, Japanese, Korean, Western or Cyrillic code page that they are valid in. Never empty.
std::vector<std::string> possible_texts(std::string_view bytes);

}  // namespace jouseki::io
