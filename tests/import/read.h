// Reads a file from bytes, for the tests of every reader.
#pragma once

#include <gtest/gtest.h>

#include <set>

#include "import/reading.h"
#include "support/input.h"

namespace jouseki::importing {

using namespace std::string_literals;
using Lines = std::vector<std::string>;
using Variants = std::set<std::string>;

struct Read {
  Reading reading;
  Lines warnings;
  Variants of_three;  // the positions of three stones, in canonical form
};

inline Read read_with(const ReadOptions& options, const std::string& bytes,
                      const std::string& name = "a") {
  const Board board = options.board;
  Read result;
  const auto reach = [&](const Stones& stones, int size) {
    if (size == 3) result.of_three.insert(Position::from_key(key_of(stones, 3), board).to_string());
  };
  io::InputFile input = testing::MemoryFile(bytes).open(name, options.encoding);
  result.reading = read_games(input, options, reach);
  for (const Warning& warning : result.reading.warnings()) result.warnings.push_back(warning.text);
  return result;
}

inline Read read(const std::string& bytes, const std::string& name = "a",
                 PlayerFilter* player = nullptr, Board board = {},
                 const std::string& encoding = "") {
  return read_with({board, kMaxMoves, player, encoding}, bytes, name);
}

inline Variants variants(const Lines& lines, Board board = {}) {
  Variants found;
  for (const auto& line : lines) found.insert(Position::parse(line, board).canonical().to_string());
  return found;
}

// Most files below hold these two.
inline Variants both() { return variants({"h8 h9 j10", "h8 i9 g6"}); }

inline void expect_read(const std::string& bytes, const Variants& expected,
                        const Lines& warnings = {}) {
  const Read result = read(bytes);
  EXPECT_EQ(result.of_three, expected) << bytes.substr(0, 300);
  EXPECT_EQ(result.warnings, warnings) << bytes.substr(0, 300);
}

inline std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

}  // namespace jouseki::importing
