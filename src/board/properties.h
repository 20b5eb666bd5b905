// Properties of a position that are the same for all its images. The distance between two points is
// the greater of their differences across and up.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "board/key.h"

namespace jouseki::inline board {

enum class Property { span, gap, symmetry, black_threat, white_threat };
inline constexpr std::array<std::string_view, 5> kPropertyNames = {"span", "gap", "symmetry",
                                                                   "black_threat", "white_threat"};

// Different properties, in the order in which someone has asked for them.
using Properties = std::vector<Property>;

constexpr std::string_view name_of(Property property) {
  return kPropertyNames[static_cast<int>(property)];
}
std::optional<Property> property_named(std::string_view name);
// Such as "span,gap".
std::string to_string(const Properties& properties);
// Reads such a list, in any letter case and spacing. Throws InputError for an empty list, an
// unknown name or a repeated one.
Properties parse_properties(std::string_view text);

// One step along a row, a column and each diagonal.
inline constexpr std::array<Offset, 4> kDirections = {{{1, 0}, {0, 1}, {1, 1}, {1, -1}}};

inline int distance_between(Cell a, Cell b) {
  return std::max(std::abs(offset_of(a).x - offset_of(b).x),
                  std::abs(offset_of(a).y - offset_of(b).y));
}

// The functions below take a key, or any other packed stones. They require at least one stone.

// The side of the smallest square that holds all the stones.
int span_of(Key position);
// The least d at which the stones are one group, when any two within a distance of d are joined. It
// is 0 for one stone.
int gap_of(Key position);
// How many of the eight symmetries leave the position unchanged.
int symmetry_of(Key position);
// A five is five consecutive points of a row, a column or a diagonal. A colour's threat is the most
// stones that it has in a five that holds none of the other colour's. Black is colour 0.
int threat_of(Key position, Board board, int colour);

int value_of(Property property, Key position, Board board);

}  // namespace jouseki::inline board
