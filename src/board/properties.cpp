#include "board/properties.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <utility>

#include "base/text.h"
#include "jouseki/error.h"

namespace jouseki::inline board {
namespace {

// The most stones of its colour in a five that goes through one stone and holds none of the other
// colour's. Bit i stands for the point that is i - 4 steps from that stone.
int threat_through(Key position, Board board, int place, Offset step) {
  const Offset origin = offset_of(stone_in(position, place));
  std::array<unsigned, 2> stones{};
  for (int i = 0; i < stones_in(position); ++i) {
    const Offset at = offset_of(stone_in(position, i));
    const int steps = step.x != 0 ? at.x - origin.x : at.y - origin.y;
    if (std::abs(steps) <= 4 &&
        at == Offset{origin.x + steps * step.x, origin.y + steps * step.y}) {
      stones[i % 2] |= 1U << (steps + 4);
    }
  }
  const auto is_on_board = [&](int steps) {
    return std::max(std::abs(origin.x + steps * step.x), std::abs(origin.y + steps * step.y)) <=
           board.size() / 2;
  };
  int most = 0;
  for (int first = 0; first <= 4; ++first) {
    const unsigned five = 0b11111U << first;
    if ((five & stones[1 - place % 2]) == 0 && is_on_board(first - 4) && is_on_board(first)) {
      most = std::max(most, std::popcount(five & stones[place % 2]));
    }
  }
  return most;
}

}  // namespace

std::optional<Property> property_named(std::string_view name) {
  const auto* known = std::ranges::find(kPropertyNames, name);
  if (known == kPropertyNames.end()) return {};
  return static_cast<Property>(known - kPropertyNames.begin());
}

std::string to_string(const Properties& properties) {
  std::vector<std::string_view> names;
  for (const Property property : properties) names.push_back(name_of(property));
  return fmt::format("{}", fmt::join(names, ","));
}

Properties parse_properties(std::string_view text) {
  constexpr auto kIsSeparator = is_among(" ,");
  const std::string choices = fmt::format("the properties are {}", fmt::join(kPropertyNames, ", "));
  std::string folded = fold(text);
  std::ranges::replace(folded, '-', '_');
  Properties properties;
  for (std::string_view left = trimmed(folded, kIsSeparator); !left.empty();) {
    const std::string_view name = left.substr(0, left.find_first_of(" ,"));
    left = trimmed(left.substr(name.size()), kIsSeparator);
    const auto property = property_named(name);
    if (!property) throw InputError(fmt::format("{} is not a property; {}", quote(name), choices));
    if (std::ranges::count(properties, *property) > 0) {
      throw InputError(fmt::format("{} is given twice", quote(name)));
    }
    properties.push_back(*property);
  }
  if (properties.empty()) throw InputError("no property is given; " + choices);
  return properties;
}

int span_of(Key position) {
  int widest = 0;
  for (int i = 1; i < stones_in(position); ++i) {
    for (int j = 0; j < i; ++j) {
      widest = std::max(widest, distance_between(stone_in(position, i), stone_in(position, j)));
    }
  }
  return widest + 1;
}

// The group grows by its nearest stone each time, and the gap is the longest of those steps.
int gap_of(Key position) {
  const int size = stones_in(position);
  std::array<std::pair<int, Cell>, kMaxMoves> outside{};  // each with its distance from the group
  for (int i = 0; i < size; ++i) outside[i] = {i == 0 ? 0 : kCells, stone_in(position, i)};
  int gap = 0;
  for (int joined = 0; joined < size; ++joined) {
    std::iter_swap(&outside[joined], std::min_element(&outside[joined], outside.data() + size));
    gap = std::max(gap, outside[joined].first);
    for (int i = joined + 1; i < size; ++i) {
      outside[i].first =
          std::min(outside[i].first, distance_between(outside[joined].second, outside[i].second));
    }
  }
  return gap;
}

int symmetry_of(Key position) {
  const auto images = pack_images(unpack(position), stones_in(position));
  return static_cast<int>(std::ranges::count(images, images[0]));
}

int threat_of(Key position, Board board, int colour) {
  int most = 0;
  for (int place = colour; place < stones_in(position); place += 2) {
    for (const Offset step : kDirections) {
      most = std::max(most, threat_through(position, board, place, step));
    }
  }
  return most;
}

int value_of(Property property, Key position, Board board) {
  if (property == Property::span) return span_of(position);
  if (property == Property::gap) return gap_of(position);
  if (property == Property::symmetry) return symmetry_of(position);
  return threat_of(position, board, property == Property::black_threat ? 0 : 1);
}

}  // namespace jouseki::inline board
