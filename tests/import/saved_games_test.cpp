// Games as Piskvork, PlayOK, Yixin-Board and RenLib save them.
#include "import/read.h"

namespace jouseki::importing {
namespace {

TEST(Psq, ReadsMovesUpToTheFirstOtherLine) {
  const std::string first =
      "Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n8,7,5\r\n10,6,9\r\nx.zip\r\n-1\r\n";
  expect_read(first + "PISKVORKY 15X15\n8;8\n\n9 7\n7,10\n-1\n1,Renju\n", both());
  expect_read("Piskvorky 20x20, 11:11, 0\n1,1,0\n" + first, variants({"h8 h9 j10"}),
              {"a, line 1: the game is on a 20x20 board, not 15x15"});
  expect_read("Piskvorky 15x15\n8,8,0\n16,1,0\n", {},
              {"a, line 3: the point 16,1 is off the 15x15 board"});
  expect_read("Piskvorky 15x15\n8,8,0\n8,7,0\n10,1", {},
              {"a, line 4: the file is cut short in a move"});
  expect_read("Piskvorky 15x15\n8,8,0\n8,7,0\n10,6,0\n9,x,0\n9,9,0\n", variants({"h8 h9 j10"}),
              {"a, line 6: this move is after line 5, which is not a move such as 8,8,0 and ends "
               "the game"});
  expect_read("Piskvorky 15x15\n8,8,0\n8,8,0\n", {}, {"a, line 3: h8 is played twice"});
}

TEST(Psq, ReportsMovesThatBelongToNoGame) {
  expect_read("Piskvorky 15x15\n8,8,0\nnote\n8,7,0\n10,6,0\n", {},
              {"a, line 4: this move is after line 3, which is not a move such as 8,8,0 and ends "
               "the game"});
}

std::string playok(const std::string& moves, const std::string& type = "61,15") {
  return "[Site \"PlayOK\"]\n[GameType \"" + type + "\"]\n\n" + moves;
}

TEST(Playok, ReadsPairsThatAreWrappedAnywhere) {
  expect_read(
      playok("1. h8\nh9 2.\nj10 white 3. -- i7 1-0\n\n") + playok("1.H8 -- 2.I9 -- 3.G6 black *"),
      both());
  expect_read(playok("1. h8 h9 2. j10 0-1") + playok("1. h8 i9 2. g6 1/2-1/2"), both());
}

TEST(Playok, KeepsOnlyTheFifthMoveThatWasPicked) {
  const Read result = read(playok("1. h8 h9 2. j10 white 3. -- i8 4. j7 -- 5. i7 j7 6. -- i7 1-0"));
  EXPECT_EQ(result.warnings, Lines());
  EXPECT_EQ(result.reading.most_stones, 6);
}

TEST(Playok, ABadGameCostsOnlyItself) {
  const auto between = [](const std::string& bad) {
    return playok("1. h8 h9 2. j10 1-0\n") + bad + "\n" + playok("1. h8 i9 2. g6 1-0\n");
  };
  expect_read(between(playok("1. h8 a1 2. a2 1-0", "61,19")), both(),
              {"a, line 6: the game is on a 19x19 board, not 15x15"});
  expect_read(between(playok("1. h8 2. a1 a2 3. a3 1-0")), both(),
              {"a, line 8: the move number '3' is out of order"});
  expect_read(between(playok("1. h8 a1 2. Nf3 1-0")), both(),
              {"a, line 8: 'Nf3' is not a move such as h8"});
  expect_read(between(playok("1. h8 a1 2. h8 1-0")), both(), {"a, line 5: h8 is played twice"});
  expect_read(between(playok("1. h8 a1")), both(),
              {"a, line 5: the game has no result, and may be cut short"});
  expect_read(between(playok("1. " + repeated("pass ", 451) + "*")), both(),
              {"a, line 8: the game is longer than the limit of 450 moves"});
}

TEST(Sav, ReadsRowsAndColumnsFromTheTop) {
  const std::string first = "15\n15\n3\n7 7\n6 7\n5 9\n";
  const std::string second = "15\n15\n3\n7 7\n6 8\n9 6\n";
  expect_read(first + second, both());
  const auto between = [&](const std::string& bad) { return first + bad + second; };
  expect_read(between("20\n20\n1\n7 7\n"), both(),
              {"a, line 7: the game is on a 20x20 board, not 15x15"});
  expect_read(between("15\n15\n3\n7 7\n"), both(),
              {"a, line 7: the game has 1 move but announces 3"});
  expect_read(between("15\n15\n1\n7 15\n"), both(),
              {"a, line 7: row 7, column 15 is off the 15x15 board"});
  expect_read(between("note\n"), both(), {"a, line 7: 'note' is not a board's size"});
  expect_read(between("15\n15\n4\n7 7\n0 O\n1 1\n2 2\n"), both(),
              {"a, line 7: '0 o' on line 11 is not a move such as 7 7"});
}

TEST(BinaryPos, IsACountAndAByteForEachMove) {
  EXPECT_EQ(read("\x03\x70\x61\x54", "a.pos").of_three, variants({"h8 h9 j10"}));
  EXPECT_EQ(read("\x04\x70\xF0\x54\x61", "a.pos").of_three, variants({"h8 h9 j10"}));
  EXPECT_EQ(read("\x0A\x70\x61\x54\x01\x02\x03\x04\x0D\x0A\0"s, "a.pos").of_three,
            variants({"h8 h9 j10"}));
  EXPECT_EQ(read("\x05\x70\x61\x54", "a.pos").warnings,
            Lines{"a.pos: its first byte announces 5 moves, but the file is cut short"});
  EXPECT_EQ(read("\x02\x70\xE1", "a.pos").warnings,
            Lines{"a.pos: point byte E1 is off the 15x15 board"});
}

TEST(BinaryPos, IsNotAListThatHappensToHaveThatLength) {
  const std::string list = "h8h9j10\nh8i9g6";
  EXPECT_EQ(read(list + std::string('h' + 1 - list.size(), '\n'), "a.pos").of_three, both());
}

}  // namespace
}  // namespace jouseki::importing
