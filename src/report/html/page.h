// What all reports share: one HTML page that needs no other file and runs no script.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace jouseki::report {

// The title is text, and the rest is HTML. The name of Tsai's article follows `credit`.
std::string page(std::string_view title, std::string_view header, std::string_view main,
                 std::string_view credit);

// The items are text. `tag` is ul or ol.
std::string list(const std::vector<std::string>& items, std::string_view tag = "ul");

}  // namespace jouseki::report
