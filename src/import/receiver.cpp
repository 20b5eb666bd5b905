#include "import/receiver.h"

namespace jouseki::importing {

std::optional<Fault> Receiver::take_game(std::span<const Cell> moves) {
  Bitboard taken;
  for (const Cell cell : moves) {
    if (cell != kPass && taken.contains(cell)) return repeated(board_, cell);
    taken |= Bitboard::of(cell);
  }
  StonesOnBoard stones;
  for (const Cell cell : moves) {
    if (stones.size() == max_stones_) break;
    stones.play(cell);
    reach(stones);
  }
  end_line(stones);
  end_game();
  return {};
}

}  // namespace jouseki::importing
