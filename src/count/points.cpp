#include "count/points.h"

#include <algorithm>

namespace jouseki::counting {
namespace {

Point moved(Board board, Symmetry g, Point point) {
  return point_at(board, image(g, offset_of(board, point)));
}

bool has_symmetry(unsigned members, Symmetry g) { return (members >> g & 1) != 0; }

// A symmetry is known by where it takes a point that no other leaves in place.
bool is_group(unsigned members) {
  constexpr Offset kProbe{1, 2};
  std::vector<Offset> reached;
  for (Symmetry g = 0; g < kSymmetries; ++g) {
    if (has_symmetry(members, g)) reached.push_back(image(g, kProbe));
  }
  for (Symmetry g = 0; g < kSymmetries; ++g) {
    for (const Offset offset : reached) {
      if (has_symmetry(members, g) && std::ranges::count(reached, image(g, offset)) == 0) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace

Points columns(Board board, int first, int last) {
  Points points;
  for (int start = 0; start < board.points(); start += board.size()) {
    points |= Points::below(start + last) - Points::below(start + first);
  }
  return points;
}

Points rows(Board board, int first, int last) {
  return Points::below(last * board.size()) - Points::below(first * board.size());
}

Points central_square(Board board, int side) {
  const int first = (board.size() - side) / 2;
  return columns(board, first, first + side) & rows(board, first, first + side);
}

std::vector<StoneSets> images_of(const Position& position) {
  std::vector<StoneSets> all;
  all.reserve(kSymmetries);
  for (Symmetry g = 0; g < kSymmetries; ++g) {
    StoneSets stones;
    for (int move = 0; move < position.size(); ++move) {
      stones[move % 2] |= Points::of(moved(position.board(), g, position[move]));
    }
    if (std::ranges::count(all, stones) == 0) all.push_back(stones);
  }
  return all;
}

std::optional<StoneSets> merged(const StoneSets& a, const StoneSets& b, int moves) {
  const StoneSets both = {a[0] | b[0], a[1] | b[1]};
  const ByColour<int> most = stones_after(moves);
  if (!(both[0] & both[1]).empty() || both[0].size() > most[0] || both[1].size() > most[1]) {
    return {};
  }
  return both;
}

const std::vector<Group>& Group::all(Board board) {
  static const auto by_size = [] {
    std::array<std::vector<Group>, Board::kMaxSize + 1> groups;
    for (unsigned members = (1U << kSymmetries) - 1; members > 0; --members) {
      if (!is_group(members)) continue;
      for (int size = Board::kMinSize; size <= Board::kMaxSize; size += 2) {
        groups[size].push_back(Group(Board(size), members));
      }
    }
    return groups;
  }();
  return by_size[board.size()];
}

Group::Group(Board board, unsigned members)
    : members_(members), board_(Points::below(board.points())), cycles_(board.points()) {
  board_.for_each([&](Point point) {
    for (Symmetry g = 0; g < kSymmetries; ++g) {
      if (has_symmetry(members, g)) cycles_[point] |= Points::of(moved(board, g, point));
    }
    by_length_[cycles_[point].size()] |= Points::of(point);
  });
}

Points Group::spread(const Points& points) const {
  Points whole;
  points.for_each([&](Point point) { whole |= cycles_[point]; });
  return whole;
}

}  // namespace jouseki::counting
