// Lines of numbers, in which some programs save their moves.
#pragma once

#include <charconv>
#include <string_view>
#include <vector>

#include "base/text.h"

namespace jouseki::importing {

// The whole numbers that the text starts with. It keeps what follows them.
inline std::vector<int> take_numbers(std::string_view& text,
                                     std::string_view separators = " \t,;") {
  std::vector<int> numbers;
  for (int number = 0;; numbers.push_back(number)) {
    text = after_all(text, is_among(separators));
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc()) return numbers;
    text.remove_prefix(end - text.data());
  }
}

// None if the line holds anything else.
inline std::vector<int> numbers_in(std::string_view line) {
  std::vector<int> numbers = take_numbers(line);
  if (!line.empty()) numbers.clear();
  return numbers;
}

}  // namespace jouseki::importing
