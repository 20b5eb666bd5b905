// The output of --json.
#pragma once

#include <nlohmann/json.hpp>

namespace jouseki::cli {

using Json = nlohmann::ordered_json;

// One line on standard output. Bytes that are not UTF-8, as in a file name, become U+FFFD.
void print_json(const Json& object);

}  // namespace jouseki::cli
