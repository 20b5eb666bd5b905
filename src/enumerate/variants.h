// From the walk's blocks to positions, for every overload of for_each_variant().
#pragma once

#include <cstdint>
#include <functional>

#include "enumerate/layout.h"
#include "enumerate/walk.h"

namespace jouseki::enumerate {

// Calls `visit` for the block's variants [first, last), which count from 0 within it.
void for_each_position(const Layout& layout, const Block& block, std::uint64_t first,
                       std::uint64_t last, const std::function<void(const Position&)>& visit);

}  // namespace jouseki::enumerate
