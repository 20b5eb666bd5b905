#include "select/batch.h"

#include "result/format.h"

namespace jouseki::select {
namespace {

template <class T>
void keep_in(std::vector<T>& values, std::span<const std::size_t> lines, std::size_t width) {
  if (values.empty()) return;
  std::size_t kept = 0;
  for (const std::size_t line : lines) {
    for (std::size_t i = 0; i < width; ++i) values[kept++] = values[line * width + i];
  }
  values.resize(kept);
}

template <class T>
void drop_from(std::vector<T>& values, std::size_t count) {
  if (!values.empty()) values.erase(values.begin(), values.begin() + std::ptrdiff_t(count));
}

}  // namespace

void Batch::add(const Position& line) {
  points.insert(points.end(), line.moves().begin(), line.moves().end());
}

void Batch::append(const Batch& other) {
  points.insert(points.end(), other.points.begin(), other.points.end());
  rows.insert(rows.end(), other.rows.begin(), other.rows.end());
  scores.insert(scores.end(), other.scores.begin(), other.scores.end());
}

void Batch::add_scores(const scores::Table& table, Board board) {
  scores.resize(size(), {result::kNoScore});
  for (std::size_t i = 0; i < scores.size(); ++i) {
    if (const auto score = table.find(key_of(stones(i, board), moves))) scores[i] = *score;
  }
}

void Batch::drop_first(std::size_t lines) {
  drop_from(points, lines * moves);
  drop_from(rows, lines);
  drop_from(scores, lines);
}

void Batch::keep(std::span<const std::size_t> lines) {
  keep_in(points, lines, moves);
  keep_in(rows, lines, 1);
  keep_in(scores, lines, 1);
  keep_in(indexes, lines, 1);
}

}  // namespace jouseki::select
