// A Gomocup engine for the benchmark of scores on demand. It does not search.
//
//   bench_engine                      makes a score up from the position, at once
//   bench_engine TABLE [MILLISECONDS]  sleeps so long, and looks the score up
//   bench_engine prepare SCORES TABLE  makes such a table from RIF's variants in a file of scores
//
// A table is mapped into memory, so a thousand engines share one copy.
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <span>
#include <string>
#include <thread>
#include <vector>

#include "base/bytes.h"
#include "base/file.h"
#include "base/random.h"
#include "board/key.h"
#include "score_files/reading.h"

namespace {

using namespace jouseki;

struct Row {
  Key key;
  std::int64_t score;
};

void prepare(const std::string& scores, const std::string& table) {
  const Rule rule = Rule::parse("rif");
  std::vector<Row> rows;
  score_files::read_scores({{scores}}, {&rule, 1}, scores::kDefaultMargin, [](const auto&) {
  }).for_each([&](Key key, const scores::Score& score) {
    rows.push_back({key, score.value});
  });
  std::ranges::sort(rows, {}, &Row::key);
  File(table, O_WRONLY | O_CREAT | O_TRUNC).write(bytes_of(std::span<const Row>(rows)));
}

std::span<const Row> map_table(const std::string& path) {
  const File file(path, O_RDONLY);
  void* start = ::mmap(nullptr, file.size(), PROT_READ, MAP_SHARED, file.descriptor(), 0);
  if (start == MAP_FAILED) throw Error("cannot map " + path);
  return {static_cast<const Row*>(start), file.size() / sizeof(Row)};
}

// Whether two of the last mover's stones touch. White's first stone has to touch Black's.
bool has_contact(Key position) {
  const int size = stones_in(position);
  const int step = size == 2 ? 1 : 2;
  for (int i = size - 1; i >= 0; i -= step) {
    for (int j = i - step; j >= 0; j -= step) {
      const Offset a = offset_of(stone_in(position, i));
      const Offset b = offset_of(stone_in(position, j));
      if (std::abs(a.x - b.x) <= 1 && std::abs(a.y - b.y) <= 1) return true;
    }
  }
  return false;
}

// As in renju, only a move near others wins, and most positions have enough such moves to be
// refuted quickly. These chances leave Free Renju with offers fair, and needing some millions of
// scores.
int made_up_for_last_mover(Key position) {
  constexpr std::array kPercentThatWin = {0, 0, 25, 85, 38, 70, 70, 70, 70};
  SplitMix64 random(position);
  const auto size = static_cast<int>(random.below(100));
  const auto percent = static_cast<int>(random.below(100));
  if (has_contact(position) && percent < kPercentThatWin[stones_in(position)]) return 200 + size;
  return random.below(3) == 0 ? size - 50 : -200 - size;
}

Position read_position() {
  const Board board;
  Position position(board);
  for (std::string line; std::getline(std::cin, line) && !line.starts_with("DONE");) {
    const int y = std::stoi(line.substr(line.find(',') + 1));
    position.play(static_cast<Point>((board.size() - 1 - y) * board.size() + std::stoi(line)));
  }
  return position;
}

void answer(const Position& position, std::span<const Row> table) {
  const Key key = position.key();
  std::int64_t score = -made_up_for_last_mover(key);
  if (!table.empty()) {
    const auto row = std::ranges::lower_bound(table, key, {}, &Row::key);
    if (row == table.end() || row->key != key) throw Error("no score for " + position.to_string());
    score = position.size() % 2 == 0 ? row->score : -row->score;
  }
  Point free = 0;
  while (position.occupied(free)) ++free;
  fmt::print("MESSAGE Eval {}\n{},{}\n", score, free, position.board().size() - 1);
}

void play(std::span<const Row> table, std::chrono::milliseconds sleep) {
  std::ios::sync_with_stdio(false);
  for (std::string line; std::getline(std::cin, line) && !line.starts_with("END");
       std::fflush(stdout)) {
    if (line.starts_with("START")) fmt::print("OK\n");
    if (line.starts_with("ABOUT")) fmt::print("name=\"bench_engine\"\n");
    if (!line.starts_with("BOARD")) continue;
    const Position position = read_position();
    std::this_thread::sleep_for(sleep);
    answer(position, table);
  }
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() == 3) {
    prepare(words[1], words[2]);
    return 0;
  }
  play(words.empty() ? std::span<const Row>() : map_table(words[0]),
       std::chrono::milliseconds(words.size() > 1 ? std::stoi(words[1]) : 0));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
