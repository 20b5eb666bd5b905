// Properties of a position that are the same for all its images.
#pragma once

#include "board/key.h"

namespace jouseki::inline board {

// The distance between two points is the greater of their differences across and up. The gap is the
// least d at which the stones are one group, when any two within a distance of d are joined. It is
// 0 for one stone.
int gap_of(Key position);

}  // namespace jouseki::inline board
