// The version of the library and the program.
#pragma once

#include <string_view>

namespace jouseki {

// Such as "1.0.0".
std::string_view version();

}  // namespace jouseki
