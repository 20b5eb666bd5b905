// The positions of an ending that have some given stones. Images count as different positions.
//
// The other stones are called free. A position is in the ending when each central square holds as
// many stones of each colour as there are moves that must lie in it. So the free stones are placed
// from the centre outward, in zones. A zone ends at each square in which more of them are due.
#pragma once

#include <cstdint>
#include <vector>

#include "count/points.h"
#include "jouseki/rule.h"

namespace jouseki::counting {

class Completions {
 public:
  // Requires no more stones of a colour than the ending has.
  Completions(const Ending& ending, const StoneSets& given);

  int moves() const { return moves_; }
  const StoneSets& given() const { return given_; }

  // Those that lie in `room`.
  std::uint64_t count(const Points& room) const { return count(room, identity()); }
  // Those of them that a group leaves unchanged. Requires that it leaves the room and the given
  // stones unchanged.
  std::uint64_t count(const Points& room, const Group& group) const;

  // Each index below count(room) gives a different one. Its moves may not be in a legal order.
  Position at(const Points& room, std::uint64_t index) const;

 private:
  struct Zone {
    Points empty;
    ByColour<int> due;  // the fewest free stones that this zone and those inside it may hold
  };

  const Group& identity() const { return Group::all(board_).back(); }
  WaysToFill fill(WaysToFill ways, const Zone& zone, const Points& room, const Group& group) const;

  Board board_;
  int moves_;
  StoneSets given_;
  ByColour<int> free_;
  std::vector<Zone> zones_;
};

}  // namespace jouseki::counting
