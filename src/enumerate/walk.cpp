#include "enumerate/walk.h"

#include "rules/squares.h"

namespace jouseki {

Limits::Limits(const Ending& ending) : moves(ending.moves()) {
  const std::vector<int> sides = sorted_squares(ending);
  for (int place = 0; place < moves; ++place) cells[place] = sides[place] * sides[place];
}

}  // namespace jouseki
