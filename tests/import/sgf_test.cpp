// SGF, as programs write it and as people then edit it.
#include "import/read.h"

namespace jouseki::importing {
namespace {

TEST(Sgf, ReadsWhatRealProgramsWrite) {
  for (const char* text : {
           "(;GM[4]SZ[15];B[hh](;W[hg];B[jf])(;W[ig];B[gj]))",
           "Me (2)\n( ;GM[1]CA[x]; ;B[hh]5A[aa]5A[bb];W[hg];B[jf];)\n(;B[hh];W[ig];B[gj]) :)",
           "(;GaMe[5]SiZe[15:15];Black[HH](;White [HG]\r\n;Black[ JF ])(;w[i9];b[g6]))",
           "(SZ[15];B[hh];W[hg];B[jf];W[Resign])(CA[x];B[hh];W[swap];W[ig];B[gj];W[pass])",
           "(;B[hh](;W[hg]SZ[15];B[jf])(;W[ig]GM[4];B[gj]))",
           "(;AB[hh][jf]AW[hg])(;AB[hh:ii]AW[ig];AE[ih][hi:ii]AB[gj])",
           "(;B[hh];W[];B[jf];W[hg];B[tt])(;B[hh]C[(;W[aa\\]) \\\\];W[ig]C[see [1\\] here];B[gj])",
       }) {
    expect_read(text, both());
  }
}

TEST(Sgf, ASecondByteThatLooksLikeABracketOrABackslashIsText) {
  for (const char* comment :
       {"\xA4\x5D", "\xA4\x5D) x", "\x95\x5C", "\x95\x5C\x5C", "a\xA4\x5C\x5D b",
        "\xB0\xA1\xB3\x5C", "\xB0\xA1\\];x", "\xB1", "花\\];B[aa\\]", "月"}) {
    expect_read(
        "(;CA[UTF-8];B[hh]C["s + comment + "](;W[hg];B[jf])(;W[ig];B[gj]C[" + comment + "]))",
        both());
  }
}

TEST(Sgf, ABadGameCostsOnlyItself) {
  const auto between = [](const std::string& bad) {
    return "(;GM[4];B[hh];W[hg];B[jf])\n" + bad + "\n(;GM[4];B[hh];W[ig];B[gj])";
  };
  expect_read(between("(;B[hh];W[hh];B[aa])"), both(),
              {"a, line 2, column 10: h8 is played twice"});
  expect_read(between("(;B[hh];W[pa];B[aa])"), both(),
              {"a, line 2, column 10: 'pa' is off the 15x15 board"});
  expect_read(between("(;B[hh];W[h];B[aa])"), both(), {"a, line 2, column 10: 'h' is not a point"});
  expect_read(between("(;AB[ss]SZ[19];B[aa])"), both(),
              {"a, line 2, column 11: the game is on a 19x19 board, not 15x15"});
  expect_read(between("(;B[hh];Waa;B[bb];W[cc])"), both(),
              {"a, line 2, column 14: Black moves out of turn",
               "a, line 2, column 9: this text has no place in SGF, and is passed over"});
  expect_read(between("(;B[hh]);W[aa];B[bb])"), both(),
              {"a, line 2, column 10: this is outside the brackets of any game"});
  expect_read(between("(;B[hh];W[aa]"), both(),
              {"a, line 3, column 5: the game before this one is cut short"});
  expect_read(between("(;B[hh];W[a"), both(),
              {"a, line 3, column 5: the game before this one is cut short",
               "a, line 2, column 10: this value lacks its ']'"});
}

TEST(Sgf, NamesThePlaceWhereItMustStop) {
  expect_read("(;B[hh];W[hg]", {}, {"a, line 1, column 14: the file is cut short in a game"});
  expect_read("(;B[hh]\nC[a", {}, {"a, line 2, column 2: the file is cut short in this value"});
  expect_read(repeated("(", 1'000'000), {},
              {"a, line 1, column 10001: brackets are nested deeper than the limit of 10,000"});
  expect_read("(;C[" + std::string(2'000'000, 'x') + "])", {},
              {"a, line 1, column 4: the value is longer than the limit of 1,048,576 bytes"});
}

TEST(Sgf, ValuesSurviveTheEdgesOfTheBuffer) {
  const Read result = read("(;C[" + std::string(300'000, 'x') + "];B[hh]" +
                           repeated("(;W[hg]C[\x95\x5C];B[jf])\n", 50'000) + ")");
  EXPECT_EQ(result.warnings, Lines());
  EXPECT_EQ(result.reading.lines, 50'000);
}

TEST(Sgf, MovesInOneNodeAreALine) {
  expect_read("(;GM[4]B[hh]W[hg]B[jf]W[aa]SZ[15])(;B[hh];W[ig]B[gj]W[aa])", both());
  expect_read("(;AB[hh]W[hg]B[jf]W[aa])(;B[hh]W[ig]B[gj]W[zz])", both(),
              {"a, line 1, column 43: 'zz' is off the 15x15 board"});
  expect_read("(;B[hh]W[hg]B[jf]SZ[19])", {},
              {"a, line 1, column 20: the game is on a 19x19 board, not 15x15"});
}

TEST(Sgf, StrayTextCostsNoMove) {
  for (const char* stray :
       {"C[Sosei] !\n", "C[see [1] (the main line) first]", "\n---\n", "C[a [b] :) c; d]",
        "(see below)", "C[caf\xE9] !", "C[never closed", "C[a][", "]"}) {
    const Read result = read("(;B[hh]"s + stray + "(;W[hg];B[jf]" + stray + ")(;W[ig];B[gj]))");
    EXPECT_EQ(result.of_three, both()) << stray;
    EXPECT_EQ(result.reading.errors.queried.count, 2) << stray;
    EXPECT_EQ(result.reading.lines, 2) << stray;
    EXPECT_FALSE(result.reading.errors.damage) << stray;
  }
}

TEST(Sgf, AMoveThatMayNotCountIsReported) {
  expect_read("(;W[hh];B[hg];W[jf])", {}, {"a, line 1, column 4: White moves out of turn"});
  expect_read("(;B[hh];B[jf];W[hg])", variants({"h8 h9 j10"}),
              {"a, line 1, column 10: Black moves out of turn"});
  expect_read("(;B[hh];W[hg];NOTEB[jf])", {},
              {"a, line 1, column 20: this may be a move, but its property is neither B nor W"});
  expect_read("(;B[hh];W[hg];Z[jf]BC[cn])", {},
              {"a, line 1, column 16: this may be a move, but its property is neither B nor W"});
  expect_read("(;B[hh])\n1. h8 2. h9 3. j10\n", {},
              {"a, line 2, column 1: this is outside the brackets of any game"});
}

TEST(Sgf, StrayTextCostsNoOtherProperty) {
  EXPECT_EQ(read("(;C[a [1] b]AB[hh][jf]AW[hg])").of_three, variants({"h8 h9 j10"}));
  EXPECT_EQ(read("(;C[a] b SZ[19];B[hh];W[hg];B[jf])").of_three, Variants());
}

}  // namespace
}  // namespace jouseki::importing
