// The readers on one thread, from a file in memory to a repertoire for free renju.
//
// Each runs on 3 MB and on 30 MB, so equal rates show that time grows in step with the input. An
// analysis is a deep tree with comments, as players keep. A book is nothing but five-move lines,
// so that every node is a new position to store: the most work that a byte can be.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <random>

#include "ability/repertoire.h"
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

void read_tree(benchmark::State& state, std::string (*make)(Shape, std::size_t), Shape shape) {
  const std::string bytes = make(shape, state.range(0) * 1'000'000);
  const testing::MemoryFile file(bytes);
  const Rule rule = Rule::parse("free-renju");
  while (state.KeepRunning()) {
    ability::Repertoire repertoire(rule);
    const auto add = [&](const Stones& stones, int size) { repertoire.add(stones, size); };
    io::InputFile input = file.open();
    const auto warnings =
        importing::read_games(input, {rule.board(), repertoire.max_stones()}, add).warnings();
    if (!warnings.empty()) state.SkipWithError(warnings[0].text.c_str());
    state.counters["positions"] = static_cast<double>(repertoire.positions().size());
  }
  state.SetBytesProcessed(state.iterations() * std::ssize(bytes));
}

void on_two_sizes(benchmark::internal::Benchmark* benchmark) {
  benchmark->ArgName("MB")->Arg(3)->Arg(30)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(read_tree, renlib_analysis, renlib, Shape::analysis)->Apply(on_two_sizes);
BENCHMARK_CAPTURE(read_tree, renlib_book, renlib, Shape::book)->Apply(on_two_sizes);
BENCHMARK_CAPTURE(read_tree, sgf_analysis, sgf, Shape::analysis)->Apply(on_two_sizes);
BENCHMARK_CAPTURE(read_tree, sgf_book, sgf, Shape::book)->Apply(on_two_sizes);

}  // namespace
}  // namespace jouseki
