#include "tally/kernels/counter.h"

namespace jouseki::tally {

using enumerate::Block, enumerate::Node;

Counter::Counter(const Ending& ending, const Properties& by)
    : limits_(ending),
      board_(ending.board()),
      singles_(by),
      by_span_(singles_.has(Property::span)),
      by_gap_(singles_.has(Property::gap)),
      by_threats_(singles_.has(Property::black_threat) || singles_.has(Property::white_threat)),
      by_symmetry_(singles_.has(Property::symmetry)),
      threat_(board_) {}

std::uint64_t Counter::add_under(Key prefix, Isa isa) {
  const int moves = limits_.moves;
  if (moves == 1) {  // It has no parents.
    const Bitboard stones = Node::of(prefix).children(limits_.cells[0]);
    stones.for_each([&](Cell stone) { add_single({stone}); });
    return stones.size();
  }
  std::uint64_t variants = 0;
  const int last_node = std::max(stones_in(prefix), moves - 2);
  enumerate::walk_nodes(limits_, Node::of(prefix), last_node, [&](const Node& node) {
    // The blocks are listed first, so that the kernel is not compiled into each branch of the walk.
    blocks_.clear();
    run_on(isa, [&] {
      enumerate::walk_blocks(limits_, node, [&](const Block& block) {
        blocks_.push_back(block);
        return true;
      });
    });
    run_on(isa, [&](auto width) {
      using V = lanes::Of<decltype(width)::value>;
      prepare<V>(Stem(node.stones()).first(moves - 2));
      for (const Block& block : blocks_) {
        variants += block.rows();
        add_block<V>(block);
      }
    });
    return true;
  });
  return variants;
}

template <class V>
void Counter::prepare(Stem stem) {
  if (by_span_) span_.prepare<V>(stem);
  if (by_gap_) gap_.prepare<V>(stem);
  if (by_threats_) threat_.prepare<V>(stem);
  if (by_symmetry_) symmetry_.prepare(stem);
}

template <class V>
void Counter::add_block(const Block& block) {
  symmetry_.for_each(block, [&](Cell parent, Cell last) {
    Stones stones = block.stones;
    stones[limits_.moves - 2] = parent;
    stones[limits_.moves - 1] = last;
    histogram_.add(bin_of(add_single(stones)), -1);
  });
  if (!by_span_ && !by_gap_ && !by_threats_) {
    return histogram_.add(0, static_cast<std::int64_t>(block.rows()));
  }

  std::array<Cell, kCells> parents;
  std::size_t count = 0;
  block.parents.for_each([&](Cell parent) { parents[count++] = parent; });
  // The last stones are nearly all the cells from the first of them to the end of their square.
  for (Bitboard left = block.lasts; !left.empty();) {
    using lanes::first_lanes;
    const int first = left.first();
    const int width = std::min<int>(sizeof(V), limits_.cells[limits_.moves - 1] - first);
    Tile<V> tile{std::span(parents).first(count), first, ~first_lanes<V>(width)};
    (Bitboard::below(first + width) - Bitboard::below(first) - left).for_each([&](Cell hole) {
      tile.holes |= first_lanes<V>(hole - first) ^ first_lanes<V>(hole - first + 1);
    });
    add_tile(tile, width);
    left -= Bitboard::below(first + width);
  }
}

template <class V>
void Counter::add_tile(const Tile<V>& tile, int width) {
  if (by_span_) span_.fill(tile, histogram_.spans);
  if (by_gap_) gap_.fill(tile, histogram_.gaps);
  if (by_threats_) threat_.fill(tile, histogram_.threats);
  if (int(by_span_) + int(by_gap_) + int(by_threats_) > 1) {
    return histogram_.add_planes<V>(tile.parents.size(), width);
  }
  const Plane& plane = by_span_ ? histogram_.spans : by_gap_ ? histogram_.gaps : histogram_.threats;
  histogram_.add_plane<V>(plane, Histogram::bin_of(by_span_, by_gap_, by_threats_),
                          tile.parents.size());
}

Values Counter::add_single(const Stones& stones) {
  const Key position = pack(stones, limits_.moves);
  Values values(singles_.by(), position, board_);
  for (const Property threat : {Property::black_threat, Property::white_threat}) {
    if (by_threats_ && !singles_.has(threat)) values[threat] = value_of(threat, position, board_);
  }
  singles_.add(limits_.moves, values, 1);
  return values;
}

std::pair<Property, Property> Counter::threats() const {
  if (limits_.moves % 2 == 1) return {Property::black_threat, Property::white_threat};
  return {Property::white_threat, Property::black_threat};
}

int Counter::bin_of(const Values& values) const {
  const auto [of_last, of_parent] = threats();
  return Histogram::bin_of(values[Property::span], values[Property::gap],
                           values[of_last] * kThreats + values[of_parent]);
}

Tally Counter::tally() const {
  constexpr int kSizes = Histogram::kSizes;
  const auto [of_last, of_parent] = threats();
  Tally all = singles_;
  for (int bin = 0; bin < Histogram::kBins; ++bin) {
    Values values;
    values[Property::symmetry] = 1;
    values[Property::gap] = bin % kSizes;
    values[Property::span] = bin / kSizes % kSizes;
    values[of_parent] = bin / kSizes / kSizes % kThreats;
    values[of_last] = bin / kSizes / kSizes / kThreats;
    all.add(limits_.moves, values, histogram_.count(bin));
  }
  return all;
}

}  // namespace jouseki::tally
