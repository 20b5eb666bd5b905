// RenLib libraries, as its versions and engines write them.
#include "import/read.h"

namespace jouseki::importing {
namespace {

std::string renlib(const std::string& nodes) {
  return "\xFFRenLib\xFF\x03\x04" + std::string(10, '\xFF') + nodes;
}

TEST(Renlib, FollowsSiblingsAndLeaves) {
  const std::string tree = "\x78\0\x68\x80\x5A\x40\x69\0\x97\x40"s;
  expect_read(renlib("\0\0"s + tree), both());
  expect_read(renlib(tree), both());
  expect_read(renlib("\0\x80"s + tree), both());
  expect_read(tree, both());
  EXPECT_EQ(read(tree).reading.lines, 2);
}

TEST(Renlib, SkipsCommentsAndBoardTextInPairsOfBytes) {
  expect_read(
      renlib("\x78\x08odd\0\x68\x88pair\0\0\x5A\x49\0\x01note\0x\x41\0\x69\x01\0\0\x97\x40"s),
      both());
  expect_read(renlib("\x78\x08"s + std::string(200'001, 'c') + "\0\x68\0\x5A\x40"s),
              variants({"h8 h9 j10"}));
}

TEST(Renlib, APassGivesUpTheTurnAndANodeWithNoMoveDoesNot) {
  expect_read(renlib("\x78\0\0\0\x5A\0\x68\x40"s), variants({"h8 h9 j10"}));
  expect_read(renlib("\x78\0\x11\x02\x68\0\x5A\x40"s), variants({"h8 h9 j10"}));
}

TEST(Renlib, ABadNodeCostsOnlyItsBranch) {
  expect_read(
      renlib("\x78\0\x68\x80\x5A\x40\x78\x80\x11\x40\xF3\x80\x12\x40\x69\0\x97\x40"s), both(),
      {"a, byte 30: point byte F3 is off the 15x15 board", "a, byte 26: h8 is played twice"});
}

TEST(Renlib, ALibraryThatIsCutAnywhereSaysSo) {
  const std::string whole = renlib("\x78\x08hi\0\0\x68\x81\0\x01z\0\x5A\x40\x69\0\x97\x40"s);
  for (std::size_t size = 8; size < whole.size(); ++size) {
    const Reading reading = read(whole.substr(0, size)).reading;
    if (size == 20 || size == 34) continue;  // an empty library, and one that ends with a leaf
    EXPECT_TRUE(reading.errors.damage.value().text.starts_with("a, byte " + std::to_string(size) +
                                                               ": the library is cut short"));
  }
}

TEST(Renlib, RefusesANewerVersionAndEndlessNesting) {
  expect_read("\xFFRenLib\xFF\x03\x05" + std::string(10, '\xFF'), {},
              {"a, byte 0: the library has version 3.5, and the newest known is 3.4"});
  expect_read(renlib(repeated("\0\x80"s, 1'000'000)), {},
              {"a, byte 20,022: branches are nested deeper than the limit of 10,000"});
}

TEST(Renlib, ASmallerBoardIsTheMiddleOfItsBoard) {
  EXPECT_EQ(read(renlib("\x78\0\x68\0\x5A\x40"s), "a", nullptr, Board(5)).of_three,
            variants({"c3 c4 e5"}, Board(5)));
}

TEST(Renlib, AnOldCommentEndsWithThePairThatHasAHighByte) {
  for (const std::string& comment : {"pair\xF3 "s, "odd\xF3"s, "a\0\0b\xF3\0"s}) {
    expect_read(renlib("\x78\0\x68\xA0"s + comment + "\x5A\x40\x69\0\x97\x40"s), both());
  }
}

TEST(Renlib, MayEndAfterAnyLeaf) {
  expect_read(renlib("\x78\x80\x68\x80\x5A\x40\x69\x80\x97\xC0"s), both());
}

TEST(Renlib, OneSavedPositionCountsButLooksCutShort) {
  expect_read(renlib("\x78\0\x68\0\x5A\0"s), variants({"h8 h9 j10"}),
              {"a, byte 26: the library is cut short, unless it was saved from one position"});
}

}  // namespace
}  // namespace jouseki::importing
