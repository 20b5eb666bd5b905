// The readers on one thread, from a file in memory to knowledge for free renju.
//
// Each runs on 3 MB and on 30 MB, so equal rates show that time grows in step with the input. An
// analysis is a deep tree with comments, as players keep. A book is nothing but five-move lines,
// so that every node is a new position to store: the most work that a byte can be. The other
// formats hold random games of 30 moves, or in a database the positions of those games.
#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <lz4frame.h>

#include <algorithm>
#include <functional>
#include <numeric>
#include <random>

#include "ability/knowledge.h"
#include "import/reading.h"
#include "support/input.h"

namespace jouseki {
namespace {

enum class Shape { analysis, book };

struct Node {
  int depth;  // from 1
  int column;
  int row;
  bool sibling_follows;
  bool leaf;
  bool commented;
};

// Calls write(node) for the nodes of a random tree, depth first, and closes the tree as
// soon as it can after that returns false.
template <class Write>
void grow_tree(Shape shape, Write write) {
  std::mt19937 random(2006);
  const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
  std::vector<int> path;
  std::vector<int> left = {1 << 30};  // the nodes still to come at each depth
  for (bool room = true; !left.empty();) {
    int point = below(225);
    while (std::ranges::count(path, point) > 0) point = below(225);
    const int depth = static_cast<int>(left.size());
    left.back() = depth == 1 && !room ? 0 : left.back() - 1;
    const bool book = shape == Shape::book;
    const bool leaf = !room || (book ? depth == 5 : depth > 8 && (depth == 30 || below(3) == 0));
    room = write({depth, point % 15, point / 15, left.back() > 0, leaf, !book && below(50) == 0});
    if (!leaf) {
      path.push_back(point);
      left.push_back(book ? 1 + below(15) : 1 + below(3));
    }
    for (; !left.empty() && left.back() == 0; left.pop_back()) {
      if (!path.empty()) path.pop_back();
    }
  }
}

std::string renlib(Shape shape, std::size_t size) {
  std::string bytes = "\xFFRenLib\xFF\x03\x04";
  bytes.resize(20, '\xFF');
  grow_tree(shape, [&](const Node& node) {
    bytes += static_cast<char>(node.row << 4 | (node.column + 1));
    bytes += static_cast<char>((node.sibling_follows ? 0x80 : 0) | (node.leaf ? 0x40 : 0) |
                               (node.commented ? 0x08 : 0));
    if (node.commented) bytes.append("Black is better", 16);
    return bytes.size() < size;
  });
  return bytes;
}

std::string sgf(Shape shape, std::size_t size) {
  std::string text = "(;GM[4]SZ[15]";
  int open = 0;
  grow_tree(shape, [&](const Node& node) {
    text.append(open + 1 - node.depth, ')');
    open = node.depth;
    text += node.depth % 2 == 1 ? "(;B[" : "(;W[";
    text += {static_cast<char>('a' + node.column), static_cast<char>('a' + node.row), ']'};
    if (node.commented) text += "C[Black is better]\n";
    return text.size() < size;
  });
  return text.append(open + 1, ')');
}

using Game = std::span<const Point>;

// What spell(game) gives for one random game after another.
template <class Spell>
std::string games(std::size_t size, Spell spell) {
  std::mt19937 random(2006);
  std::vector<Point> points(Board().points());
  std::iota(points.begin(), points.end(), 0);
  std::string bytes;
  while (bytes.size() < size) {
    std::ranges::shuffle(points, random);
    bytes += spell(Game(points).first(30));
  }
  return bytes;
}

std::string playok(std::size_t size) {
  return games(size, [](Game game) {
    std::string text = "[Black \"a\"]\n[White \"b\"]\n[GameType \"61,15\"]\n\n";
    for (std::size_t i = 0; i < game.size(); i += 2) {
      text +=
          fmt::format("{}. {} {} ", i / 2 + 1, Board().name(game[i]), Board().name(game[i + 1]));
    }
    return text + "1-0\n\n";
  });
}

std::string result_first(std::size_t size) {
  return games(size, [](Game game) {
    std::string text = "black";
    for (const Point point : game) text += " " + Board().name(point);
    return text + "\n";
  });
}

std::string sav(std::size_t size) {
  return games(size, [](Game game) {
    std::string text = fmt::format("15\n15\n{}\n", game.size());
    for (const Point point : game) text += fmt::format("{} {}\n", point / 15, point % 15);
    return text;
  });
}

std::string database(std::size_t size) {
  std::uint32_t records = 0;
  std::string bytes = games(size, [&](Game game) {
    std::string positions;
    for (std::size_t stones = 1; stones <= game.size(); ++stones, ++records) {
      positions += {static_cast<char>(3 + 2 * stones), 0, 2, 15, 15};
      for (const Point point : game.first(stones)) {
        positions += {static_cast<char>(point % 15), static_cast<char>(point / 15)};
      }
      positions += {1, 0, 'w'};
    }
    return positions;
  });
  for (int shift = 24; shift >= 0; shift -= 8)
    bytes.insert(0, 1, static_cast<char>(records >> shift));
  return bytes;
}

std::string database_lz4(std::size_t size) {
  const std::string plain = database(size);
  std::string frame(LZ4F_compressFrameBound(plain.size(), nullptr), 0);
  frame.resize(LZ4F_compressFrame(frame.data(), frame.size(), plain.data(), plain.size(), nullptr));
  return frame;
}

// A rate is of the bytes before any compression.
void read(benchmark::State& state, const std::function<std::string(std::size_t)>& make,
          const char* name = "a") {
  const std::int64_t plain_size = state.range(0) * 1'000'000;
  const std::string bytes = make(plain_size);
  const testing::MemoryFile file(bytes);
  const Rule rule = Rule::parse("free-renju");
  while (state.KeepRunning()) {
    ability::Knowledge knowledge(rule);
    const auto add = [&](const Stones& stones, int size) { knowledge.add(stones, size); };
    io::InputFile input = file.open(name);
    const auto warnings =
        importing::read_games(input, {rule.board(), knowledge.max_stones()}, add).warnings();
    if (!warnings.empty()) state.SkipWithError(warnings[0].text.c_str());
    state.counters["positions"] = static_cast<double>(knowledge.positions().size());
  }
  state.SetBytesProcessed(state.iterations() * plain_size);
}

void on_two_sizes(benchmark::internal::Benchmark* benchmark) {
  benchmark->ArgName("MB")->Arg(3)->Arg(30)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(read, renlib_analysis, std::bind_front(renlib, Shape::analysis))
    ->Apply(on_two_sizes);
BENCHMARK_CAPTURE(read, renlib_book, std::bind_front(renlib, Shape::book))->Apply(on_two_sizes);
BENCHMARK_CAPTURE(read, sgf_analysis, std::bind_front(sgf, Shape::analysis))->Apply(on_two_sizes);
BENCHMARK_CAPTURE(read, sgf_book, std::bind_front(sgf, Shape::book))->Apply(on_two_sizes);
BENCHMARK_CAPTURE(read, playok, playok)->Apply(on_two_sizes);
BENCHMARK_CAPTURE(read, result_first, result_first)->Apply(on_two_sizes);
BENCHMARK_CAPTURE(read, sav, sav)->Apply(on_two_sizes);
BENCHMARK_CAPTURE(read, database, database, "a.db")->Apply(on_two_sizes);
BENCHMARK_CAPTURE(read, database_lz4, database_lz4)->Apply(on_two_sizes);

}  // namespace
}  // namespace jouseki
