#include "enumerate/layout.h"

#include "rules/squares.h"

namespace jouseki::enumerate {

Layout::Layout(const Ending& ending)
    : board_(ending.board()), moves_(ending.moves()), columns_(rules::move_of_place(ending)) {
  for (int cell = 0; cell < board_.points(); ++cell) points_[cell] = point_of(board_, cell);
}

}  // namespace jouseki::enumerate
