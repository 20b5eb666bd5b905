// Lists of numbers for messages.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>

namespace jouseki::inline base {

// Such as "0, 3 to 7, 9", with a name for each number. Requires ascending numbers.
std::string list_ranges(std::span<const std::uint64_t> numbers,
                        const std::function<std::string(std::uint64_t)>& name);

}  // namespace jouseki::inline base
