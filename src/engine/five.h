// The one kind of opening position that needs no engine.
#pragma once

#include "jouseki/position.h"

namespace jouseki::engine {

// Whether Black is to move, and can make five at once. White never has four stones when it is to
// move, and Black never has enough for an overline, so this holds in every game.
bool black_makes_five(const Position& position);

}  // namespace jouseki::engine
