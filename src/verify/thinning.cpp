#include "verify/thinning.h"

#include <algorithm>
#include <cstring>

#include "verify/row_faults.h"

namespace jouseki::verify {
namespace {

using namespace faults;

// The first row before `end` whose point is not that of `row`, or `end`.
template <class V>
std::size_t end_of_run(const Point* column, std::size_t row, std::size_t end) {
  const Point point = column[row];
  const auto skip = [&](std::size_t step) {
    for (; row + step <= end; row += step) {
      V other{};
      for (std::size_t i = 0; i < step; i += sizeof(V))
        other |= load<V>(column + row + i) ^ all<V>(point);
      if (differ(other, V{})) break;
    }
  };
  skip(8 * sizeof(V));
  skip(sizeof(V));
  while (row < end && column[row] == point) ++row;
  return row;
}

}  // namespace

// Finds the families among rows that differ only in their last two stones.
class Thinning::Families {
 public:
  // Takes the other stones.
  void expect(const Thinning& thinning, std::span<const Point> stones, int floor) {
    size_ = 0;
    const int elder = thinning.rank(stones.back());  // of the last stone's colour
    for (int rank = std::max(floor, elder); rank < thinning.limit_; ++rank) {
      const Point point = thinning.order_[rank];
      bool taken = false;
      for (const Point stone : stones) taken |= stone == point;
      index_[point] = static_cast<std::uint8_t>(size_);
      free_[size_] = point;
      size_ += taken ? 0 : 1;
    }
  }

  // The rows of the family that starts where the last two columns do, if it has at most `most`.
  // Otherwise 0. It reads whole vectors, and no more than `readable` rows.
  template <class V>
  std::size_t length(const Point* parents, const Point* children, std::size_t most,
                     std::size_t readable) const {
    // If the first child is not in the list, its index is a stray one, and the bytes will differ.
    // If it stands on its parent, that shows in the first row, which is always kept.
    const Point parent = parents[0];
    const int first = index_[children[0]];
    const int own = index_[parent];
    const bool in_the_way = own > first && own < size_ && free_[own] == parent;
    const int rows = size_ - first - (in_the_way ? 1 : 0);
    if (rows <= 0 || std::size_t(rows) > most || rows + sizeof(V) > readable) return 0;

    const int hole = in_the_way ? own - first : rows;
    V wrong{};
    for (int i = 0; i < rows; i += sizeof(V)) {
      const V early = first_lanes<V>(hole - i);
      const V expected =
          (load<V>(&free_[first + i]) & early) | (load<V>(&free_[first + i + 1]) & ~early);
      const V other_child = load<V>(children + i) ^ expected;
      const V other_parent = load<V>(parents + i) ^ all<V>(parent);
      wrong |= (other_child | other_parent) & first_lanes<V>(rows - i);
    }
    return differ(wrong, V{}) ? 0 : rows;
  }

 private:
  int size_ = 0;
  std::array<Point, 256 + 64> free_{};     // the points that a family's last stone takes, in order
  std::array<std::uint8_t, 256> index_{};  // in `free_`; any number for a point that is not there
};

Thinning::Thinning(const RowCheck::Shape& shape) : shape_(shape) {
  const int side = 2 * shape.last_ring[shape.moves - 1] + 1;
  limit_ = side * side;
  for (int number = 0; number < shape.size * shape.size; ++number) {
    const auto point = static_cast<Point>(number);
    const Stone stone(shape.size, OneLane{point});
    for (int symmetry = 0; symmetry < 8; ++symmetry)
      ranks_[point][symmetry] = stone.ranks[symmetry][0];
    order_[rank(point)] = point;
    class_end_[point] = std::ranges::max(ranks_[point]) + 1;
  }
}

bool Thinning::pays() const { return shape_.moves >= 3 && limit_ >= 9 * 9; }

bool Thinning::precedes_its_images(std::span<const Point> head) const {
  const auto sorted = [&](int symmetry) {
    Ranks image{};
    for (std::size_t i = 0; i < head.size(); ++i) {
      image[i] = ranks_[head[i]][symmetry];
      for (std::size_t j = i; j >= 2 && image[j] < image[j - 2]; j -= 2)
        std::swap(image[j], image[j - 2]);
    }
    return image;
  };
  const Ranks own = sorted(0);
  for (int symmetry = 1; symmetry < 8; ++symmetry) {
    if (sorted(symmetry) <= own) return false;
  }
  return true;
}

std::optional<Thinning::Floors> Thinning::floors_of(std::span<const Point> stones) const {
  Floors floors{};
  for (std::size_t size = 1; size <= stones.size(); ++size) {
    floors[(size - 1) % 2] = class_end_[stones[size - 1]];
    bool beyond = true;
    for (std::size_t i = size; i < stones.size(); ++i) beyond &= rank(stones[i]) >= floors[i % 2];
    if (beyond && precedes_its_images(stones.first(size))) return floors;
  }
  return {};
}

template <int Moves, class V>
std::size_t Thinning::thin_places(const Columns& places, std::size_t rows,
                                  const std::array<Point*, kMaxMoves>& out,
                                  std::bitset<kMaxMoves> constant) const {
  const Point* const parents = places[Moves - 2];
  const Point* const children = places[Moves - 1];
  Point* const kept_parents = out[Moves - 2];
  Point* const kept_children = out[Moves - 1];
  std::size_t kept = 0;
  const auto keep = [&](std::size_t first, std::size_t count) {
    std::memcpy(kept_parents + kept, parents + first, count);
    std::memcpy(kept_children + kept, children + first, count);
    kept += count;
    return first + count;
  };

  Families families;
  std::array<Point, Moves - 2> stones{};
  std::array<std::size_t, Moves - 2> run_ends{};
  for (int place = 0; place < Moves - 2; ++place)
    run_ends[place] = constant[shape_.column[place]] ? rows : 0;
  // Each turn takes rows that differ only in their last two stones.
  for (std::size_t row = 0; row < rows;) {
    for (int place = 0; place < Moves - 2; ++place) {
      stones[place] = places[place][row];
      if (run_ends[place] == row) run_ends[place] = end_of_run<V>(places[place], row, rows);
    }
    const std::size_t end = std::ranges::min(run_ends);
    const std::size_t kept_before = kept;
    if (const std::optional<Floors> floors = floors_of(stones)) {
      families.expect(*this, stones, (*floors)[(Moves - 1) % 2]);
      while (row < end) {
        if (rank(parents[row]) < (*floors)[Moves % 2]) {
          row = keep(row, end_of_run<V>(parents, row, end) - row);
          continue;
        }
        const std::size_t length =
            families.length<V>(parents + row, children + row, end - row, rows - row);
        row = keep(row, 1);
        if (length > 1) row = keep(row + length - 2, 1);
      }
    } else {
      row = keep(row, end - row);
    }
    for (int place = 0; place < Moves - 2; ++place) {
      std::fill(out[place] + kept_before, out[place] + kept, stones[place]);
    }
  }
  return kept;
}

std::size_t Thinning::thin(const Columns& columns, std::size_t rows,
                           std::array<Bytes, kMaxMoves>& kept, std::bitset<kMaxMoves> constant,
                           Isa isa) const {
  assert(shape_.moves >= 3);
  Columns places{};
  std::array<Point*, kMaxMoves> out{};
  for (int place = 0; place < shape_.moves; ++place) {
    Bytes& column = kept[shape_.column[place]];
    column.resize(std::max(column.size(), rows));
    places[place] = columns[shape_.column[place]];
    out[place] = column.data();
  }
  return with_moves<3>(shape_.moves, [&](auto moves) {
    return run_on(isa, [&](auto width) {
      return thin_places<decltype(moves)::value, Of<decltype(width)::value>>(places, rows, out,
                                                                             constant);
    });
  });
}

}  // namespace jouseki::verify
