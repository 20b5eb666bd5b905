// Input files and CSV tables, as people save them.
#include "io/input_file.h"

#include <gtest/gtest.h>
#include <zlib.h>

#include <fstream>

#include "io/csv.h"
#include "support/expect.h"
#include "support/input.h"

namespace jouseki::io {
namespace {

using namespace std::string_literals;
using Lines = std::vector<std::string>;
using testing::error_of;
using testing::MemoryFile;

Lines lines_of(InputFile input) {
  Lines lines;
  while (const auto line = input.read_line()) lines.emplace_back(*line);
  return lines;
}

Lines lines_of(const std::string& bytes) { return lines_of(MemoryFile(bytes).open()); }

std::string utf16(std::u16string_view text, std::endian order) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(order == std::endian::big ? unit >> 8 : unit);
    bytes += static_cast<char>(order == std::endian::big ? unit : unit >> 8);
  }
  return bytes;
}

std::string gzipped(const std::string& bytes) {
  const testing::Scratch scratch;
  gzFile file = gzopen((scratch / "a.gz").c_str(), "wb");
  gzwrite(file, bytes.data(), bytes.size());
  gzclose(file);
  std::ifstream in(scratch / "a.gz", std::ios::binary);
  return {std::istreambuf_iterator<char>(in), {}};
}

// Each row's moves and score, joined by '|'.
Lines rows_of(const std::string& text) {
  InputFile input = MemoryFile(text).open("a.csv");
  CsvReader table(input, {"moves", "score"});
  Lines rows;
  while (table.next()) rows.push_back(std::string(table[0]) + "|" + std::string(table[1]));
  return rows;
}

TEST(InputFile, EveryKindOfLineEndAndEncodingGivesTheSameLines) {
  const Lines clean = {"h8 h9", "", "花月 𠮷"};
  EXPECT_EQ(lines_of("h8 h9\n\n花月 𠮷\n"), clean);
  EXPECT_EQ(lines_of("h8 h9\r\n\r花月 𠮷"), clean);
  EXPECT_EQ(lines_of("\xEF\xBB\xBFh8 h9\n\r\n花月 𠮷\r"), clean);
  for (const auto order : {std::endian::little, std::endian::big}) {
    EXPECT_EQ(lines_of(utf16(u"\uFEFFh8 h9\r\n\r\n花月 𠮷\r\n", order)), clean);
    EXPECT_EQ(lines_of(gzipped(utf16(u"\uFEFFh8 h9\n\n花月 𠮷", order))), clean);
  }
  EXPECT_EQ(lines_of(gzipped("h8 h9\n") + gzipped("\n花月 𠮷\n")), clean);
  EXPECT_EQ(lines_of(""), Lines());
}

TEST(InputFile, CharactersAndLineEndsSurviveTheEdgesOfItsBuffers) {
  std::u16string text = u"\uFEFF";
  for (int i = 0; i < 70'000; ++i) text += u"𠮷a\r\n";
  EXPECT_EQ(lines_of(gzipped(utf16(text, std::endian::little))), Lines(70'000, "𠮷a"));
}

TEST(InputFile, HalfACharacterBecomesTheReplacementCharacter) {
  EXPECT_EQ(lines_of("\xFF\xFE\x00\xD8z\0y"s), Lines{"\uFFFDz\uFFFD"});
}

TEST(InputFile, ReadsAnyEncodingThatItIsTold) {
  const std::string title = utf16(u"我的定式我的定式我的定式我的定式\nh8", std::endian::little);
  EXPECT_EQ(lines_of(MemoryFile(title).open("a", "utf-16le")),
            (Lines{"我的定式我的定式我的定式我的定式", "h8"}));

  InputFile input = MemoryFile("\xBA\xDA\xB7\xBD\n黑方").open("a", "gbk");
  input.declare_encoding("windows-1251");
  EXPECT_EQ(input.to_utf8(input.read_line().value()), "黑方");
  EXPECT_EQ(input.to_utf8(input.read_line().value()), "黑方");
}

TEST(InputFile, BelievesAByteOrderMarkBeforeWhatItIsTold) {
  EXPECT_EQ(lines_of(MemoryFile("\uFEFFh8").open("a", "utf-16le")), Lines{"h8"});
  EXPECT_EQ(lines_of(MemoryFile(utf16(u"\uFEFFh8", std::endian::big)).open("a", "gbk")),
            Lines{"h8"});
}

TEST(InputFile, RefusesUtf16WithNoMark) {
  for (const auto order : {std::endian::little, std::endian::big}) {
    EXPECT_EQ(error_of([&] { lines_of(utf16(u"定式\nh8", order)); }),
              "text has zero bytes, as UTF-16 with no byte-order mark does");
  }
}

TEST(InputFile, KnowsWhenTextIsNotInItsEncoding) {
  for (const std::string encoding : {"", "shift_jis"}) {
    InputFile input = MemoryFile("").open("a", encoding);
    EXPECT_FALSE(input.is_garbled(input.to_utf8("\uFFFD")));
    EXPECT_TRUE(input.is_garbled(input.to_utf8("a\xFF")));
    EXPECT_EQ(error_of([&] { input.fail("bad"); }),
              "bad; the text is not " + (encoding.empty() ? "UTF-8" : encoding));
  }
}

TEST(InputFile, NamesTheLocationOfTheNextByte) {
  const std::string text = std::string(200'000, '\n') + "abc";
  InputFile input = MemoryFile(text).open("a.sgf");
  input.start_text();
  while (input.peek()[0] != 'c') input.skip(1);
  EXPECT_EQ(input.location(), "a.sgf, line 200001, column 3");

  InputFile bytes = MemoryFile(text).open("a.lib");
  bytes.peek(1024);
  bytes.skip(1024);
  EXPECT_EQ(bytes.location(), "a.lib, byte 1,024");
}

TEST(InputFile, RefusesWhatItCannotReadAndSaysWhy) {
  EXPECT_EQ(error_of([] { InputFile("no such file").peek(); }),
            "cannot read no such file: No such file or directory");
  EXPECT_EQ(error_of([] { lines_of("a\n" + std::string(InputFile::kLongestLine + 1, 'b')); }),
            "text, line 2: the line is longer than the limit of 1,048,576 bytes");
  std::string packed = gzipped("h8 h9\n");
  EXPECT_EQ(error_of([&] { lines_of(packed.substr(0, 20)); }),
            "text, byte 20: the gzip data is cut short");
  packed[packed.size() - 6] ^= 1;
  EXPECT_EQ(error_of([&] { lines_of(packed); }), "text, byte 22: the gzip data is damaged");
}

TEST(Csv, ReadsATableHoweverItWasSaved) {
  const Lines clean = {"h8 h9|12", "h8 i9|-5"};
  for (const char* text : {
           "moves,score\nh8 h9,12\nh8 i9,-5\n",
           "Score ;note; MOVES\r\n12;a,b;h8 h9\r\n;;\r\n\r\n-5;;h8 i9;;",
           "sep=\t\nMy moves, with a score\n\nmoves\tscore\nh8 h9\t12\nmoves\tscore\nh8 i9\t-5",
           "\"moves\", \"x\", \"score\"\n\"h8 h9\", \"a\n\"\"b,\", \"12\"\nh8 i9, 5\" wide, -5\n",
           "```csv\n# moves,score\nh8 h9,12\nh8 i9,-5\n```\n",
       }) {
    EXPECT_EQ(rows_of(text), clean) << text;
  }
  EXPECT_EQ(rows_of("moves,score\n\"a \"\"b\"\", c\"\n"), Lines{"a \"b\", c|"});
}

TEST(Csv, HasAlternativeAndOptionalColumns) {
  InputFile input = MemoryFile("Board,winrate,moves,x,x\n13,0.5,g7\n").open("a.csv");
  CsvReader table(input, {"moves", "score|winrate"});
  ASSERT_TRUE(table.next());
  EXPECT_EQ(table.name(1), "winrate");
  EXPECT_EQ(table[1], "0.5");
  EXPECT_EQ(table.cell(table.find("board").value()), "13");
  EXPECT_EQ(table.find("game"), std::nullopt);
  EXPECT_EQ(error_of([&] { table.find("x"); }),
            "a.csv, line 1: the header has more than one column 'x'; rename the others");
}

TEST(Csv, NamesTheLineAndTheCauseOfAFault) {
  const auto fault = [](const char* text) { return error_of([&] { rows_of(text); }); };
  EXPECT_EQ(fault(""), "a.csv is empty");
  EXPECT_EQ(fault("h8,1\n"), "a.csv: there is no header line with the columns 'moves' and 'score'");
  EXPECT_EQ(fault("title\nmoves,eval\n"), "a.csv, line 2: the header has no column 'score'");
  EXPECT_EQ(fault("moves,score,Score\n"),
            "a.csv, line 1: the header has more than one column 'score'; rename the others");
  EXPECT_EQ(fault("moves,score\n\"h8,1\nh9,2\n"),
            "a.csv, line 2: a quotation mark is never closed");
  EXPECT_EQ(fault("moves,score\nh8,1,200\n"),
            "a.csv, line 2: the row has 3 cells but the header has 2; put quotes around a cell "
            "that holds ','");
}

}  // namespace
}  // namespace jouseki::io
