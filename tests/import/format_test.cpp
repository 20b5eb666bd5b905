// Telling a file's format.
#include "import/read.h"

namespace jouseki::importing {
namespace {

std::string_view format_of(const std::string& bytes, const std::string& name = "a") {
  return read(bytes, name).reading.format;
}

TEST(Format, IsToldByMagicThenByFirstLinesThenByExtension) {
  EXPECT_EQ(format_of("\xFFRenLib\xFF\x03\x04" + std::string(10, '\xFF'), "a.sgf"), "RenLib");
  EXPECT_EQ(format_of("(;B[hh])", "a.lib"), "SGF");
  EXPECT_EQ(format_of("Title\n  (\n;B[hh])", "a.db"), "SGF");
  EXPECT_EQ(format_of("xmas lines\nh8 h9", "a.sgf"), "move list");
  EXPECT_EQ(format_of("Piskvorky 2024\nh8"), "move list");
  EXPECT_EQ(format_of("3/4\nh8 h9"), "move list");
  EXPECT_EQ(format_of("Moves\nh8,h9", "a.csv"), "move list");
  EXPECT_EQ(format_of("\x78\x40", "A.LIB"), "RenLib");
  EXPECT_EQ(format_of("Game 1: (;B[hh])", "a.sgf.gz"), "SGF");
}

TEST(Format, IsNotToldByAMarkInTheMiddleOfALine) {
  for (const std::string mark :
       {"(;B[hh])", "<?xml", "<database>", "Piskvorky 15x15", "[Site \"x\"]"}) {
    expect_read("# from " + mark + "\nh8 h9 j10\nh8 i9 g6", both());
    expect_read("moves,note\nh8 h9 j10," + mark + "\nh8 i9 g6,", both());
  }
}

TEST(Format, IsThatOfTheFirstMarkUnlessTheExtensionAgreesWithALaterOne) {
  EXPECT_EQ(format_of("(;C[\nPiskvorky 15x15\n<database>];B[hh])"), "SGF");
  EXPECT_EQ(format_of("moves,sgf\nh8 h9,\"\n(;B[hh])\""), "CSV");
  EXPECT_EQ(format_of("h8 h9\n(;B[hh])"), "move list");
  EXPECT_EQ(format_of("h8 h9\n(;B[hh])", "a.sgf"), "SGF");
}

TEST(Reading, SaysWhyAForeignFileIsOfNoUse) {
  expect_read("", {}, {"a is empty"});
  expect_read("\x89PNG\r\n\x1A\n\0\0\0\rIHDR"s, {},
              {"a, byte 8: the file is not text, and has no magic bytes or extension of a format "
               "that jouseki reads"});
  expect_read("Rar!\x1A\x07\0"s, {}, {"a is an archive; unpack it first"});
  expect_read("Dear reader,\nfor (;;) {}\n", {},
              {"a, line 1: 'Dear' is not a move such as h8, and the file is in no format that "
               "jouseki reads"});
}

}  // namespace
}  // namespace jouseki::importing
