#include "support/naive.h"

#include <algorithm>
#include <cstdlib>

namespace jouseki::testing {
namespace {

using Line = std::vector<int>;

bool in_square(int size, int point, int side) {
  return std::abs(point % size - size / 2) <= side / 2 &&
         std::abs(point / size - size / 2) <= side / 2;
}

Line turned(int size, Line line, int how) {
  for (int& point : line) {
    const int x = (how & 1) != 0 ? size - 1 - point % size : point % size;
    const int y = (how & 2) != 0 ? size - 1 - point / size : point / size;
    point = (how & 4) != 0 ? x * size + y : y * size + x;
  }
  return line;
}

Shape by_colour(const Line& line) {
  Shape shape;
  for (std::size_t colour = 0; colour < 2; ++colour) {
    const auto start = std::ssize(shape);
    for (std::size_t i = colour; i < line.size(); i += 2) shape.push_back(line[i]);
    std::sort(shape.begin() + start, shape.end());
  }
  return shape;
}

Shape least_shape(int size, const Line& line) {
  Shape least = by_colour(line);
  for (int how = 1; how < 8; ++how) least = std::min(least, by_colour(turned(size, line, how)));
  return least;
}

void play_all(const Ending& ending, Line& line, NaiveResult& result, std::set<Shape>& raw) {
  const int size = ending.board().size();
  if (std::ssize(line) == ending.moves()) {
    bool least = true;
    for (int how = 1; how < 8; ++how) least = least && line <= turned(size, line, how);
    ++result.counts.raw_lines;
    result.counts.lines += least ? 1 : 0;
    if (raw.insert(by_colour(line)).second) result.variants.insert(least_shape(size, line));
    return;
  }
  for (int point = 0; point < size * size; ++point) {
    if (!in_square(size, point, ending.squares()[line.size()])) continue;
    if (std::ranges::count(line, point) > 0) continue;
    line.push_back(point);
    play_all(ending, line, result, raw);
    line.pop_back();
  }
}

}  // namespace

Shape shape_of(const Position& position) {
  return least_shape(position.board().size(), {position.moves().begin(), position.moves().end()});
}

NaiveResult naive_enumerate(const Ending& ending) {
  NaiveResult result;
  std::set<Shape> raw;
  Line line;
  play_all(ending, line, result, raw);
  result.counts.variants = result.variants.size();
  result.counts.raw_variants = raw.size();
  return result;
}

bool is_legal_line(const Ending& ending, const Position& line) {
  bool legal = line.size() == ending.moves();
  for (int move = 0; legal && move < line.size(); ++move) {
    legal = in_square(ending.board().size(), line[move], ending.squares()[move]);
  }
  return legal;
}

}  // namespace jouseki::testing
