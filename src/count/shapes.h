// How many shapes an ending has, in closed form. A shape is a variant up to translation too.
#pragma once

#include <cstdint>
#include <optional>

#include "jouseki/rule.h"

namespace jouseki::counting {

// Nothing unless every square is the whole board, as moving a variant could break a narrower rule.
std::optional<std::uint64_t> count_shapes(const Ending& ending);
// The sum for all its endings, if each has shapes.
std::optional<std::uint64_t> count_shapes(const Rule& rule);

}  // namespace jouseki::counting
