// The readers, on files as people and programs really write them.
#include "import/reading.h"

#include <gtest/gtest.h>

#include <set>

#include "base/text.h"
#include "support/expect.h"
#include "support/input.h"

namespace jouseki::importing {
namespace {

using namespace std::string_literals;
using Lines = std::vector<std::string>;
using Variants = std::set<std::string>;

struct Read {
  Reading reading;
  Lines warnings;
  Variants of_three;  // the positions of three stones, in canonical form
};

Read read(const std::string& bytes, const std::string& name = "a", PlayerFilter* player = nullptr,
          Board board = {}, const std::string& encoding = "") {
  Read result;
  const auto reach = [&](const Stones& stones, int size) {
    if (size == 3) result.of_three.insert(Position::from_key(key_of(stones, 3), board).to_string());
  };
  io::InputFile input = testing::MemoryFile(bytes).open(name, encoding);
  result.reading = read_games(input, {board, kMaxMoves, player, encoding}, reach);
  for (const Warning& warning : result.reading.warnings()) result.warnings.push_back(warning.text);
  return result;
}

Variants variants(const Lines& lines, Board board = {}) {
  Variants found;
  for (const auto& line : lines) found.insert(Position::parse(line, board).canonical().to_string());
  return found;
}

// Most files below hold these two.
Variants both() { return variants({"h8 h9 j10", "h8 i9 g6"}); }

void expect_read(const std::string& bytes, const Variants& expected, const Lines& warnings = {}) {
  const Read result = read(bytes);
  EXPECT_EQ(result.of_three, expected) << bytes.substr(0, 300);
  EXPECT_EQ(result.warnings, warnings) << bytes.substr(0, 300);
}

std::string renlib(const std::string& nodes) {
  return "\xFFRenLib\xFF\x03\x04" + std::string(10, '\xFF') + nodes;
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

std::string rif(const std::string& games) {
  return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<database>\n<players>"
         "<player id=\"1\" name=\"First\" surname=\"Plàyer\"/>"
         "<player id=\"2\" name=\"Second\" surname=\"Player\"/>"
         "<player id=\"3\" name=\"Third\" surname=\"Entrant\"/></players>\n<games>\n" +
         games + "</games>\n</database>\n";
}

std::string game(const std::string& moves, int black = 1, int white = 2) {
  return "<game black=\"" + std::to_string(black) + "\" white=\"" + std::to_string(white) +
         "\"><move>" + moves + "</move></game>\n";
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
      renlib("\x78\x08odd\0\x68\xA0pair\0\0\x5A\x49\0\x01note\0x\x41\0\x69\x01\0\0\x97\x40"s),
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
    if (size == 20) continue;  // A header alone is an empty library.
    EXPECT_EQ(reading.errors.damage.value().text,
              "a, byte " + std::to_string(size) + ": the library is cut short");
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

TEST(Sgf, ReadsWhatRealProgramsWrite) {
  for (const char* text : {
           "(;GM[4]SZ[15];B[hh](;W[hg];B[jf])(;W[ig];B[gj]))",
           "Me (2)\n( ;GM[1]CA[x]; ;B[hh]5A[aa]5A[bb];W[hg];B[jf];)\n(;B[hh];W[ig];B[gj]) :)",
           "(;GaMe[5]SiZe[15:15];Black[HH](;White [HG]\r\n;Black[ JF ])(;w[i9];b[g6]))",
           "(SZ[15];B[hh];W[hg];B[jf];W[Resign])(CA[x];B[hh];W[swap];W[ig];B[gj];W[pass])",
           "(;B[hh](;W[hg]SZ[15];B[jf])(;W[ig]GM[4];B[gj]))",
           "(;AB[hh][jf]AW[hg])(;AB[hh:ii]AW[ig];AE[ih][hi:ii]AB[gj])",
           "(;B[hh];W[];B[jf];W[hg];B[tt])(;B[hh]C[(;W[aa\\]) \\\\];W[ig]C[see [1] here];B[gj])",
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
  expect_read(between("(;B[hh];!W[aa];B[bb])"), both(),
              {"a, line 2, column 9: this text has no place in SGF"});
  expect_read(between("(;B[hh];Waa;B[bb];W[cc])"), both(),
              {"a, line 2, column 9: this text has no place in SGF"});
  expect_read(between("(;B[hh]);W[aa];B[bb])"), both(),
              {"a, line 2, column 9: this move is outside any brackets"});
  expect_read(between("(;B[hh];W[aa]"), both(),
              {"a, line 3, column 5: the game before this one is cut short"});
  expect_read(between("(;B[hh];W[a"), both(),
              {"a, line 2, column 10: the game before this one is cut short"});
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

TEST(Rif, ReadsGamesAndForgivesStrayBytes) {
  expect_read(rif(game("h8 h9 j10") + game("") + game("H8 I9\nG6 a1")), both());
  expect_read(rif(game("h8 h9 j10")) + rif(game("h8 i9 g6")), both());
  expect_read("Title\n" + rif("<!-- \xE9 \x01 -->" + game("h8 h9 j10") + game("h8 i9 g6")), both());
  EXPECT_EQ(read(rif(repeated(game("h8 h9 花") + game("h8 h9"), 20'000))).reading.lines, 20'000);
}

TEST(Rif, ABadGameCostsOnlyItself) {
  const auto between = [](const std::string& bad) {
    return rif(game("h8 h9 j10") + game(bad) + game("h8 i9 g6"));
  };
  expect_read(between("h8 a1 a2 h8"), both(), {"a, line 6: h8 is played twice"});
  expect_read(between("h8 a1 a16"), both(), {"a, line 6: 'a16' is off the 15x15 board"});
  // The rest of each message is libxml2's.
  for (const char* bad : {"h8 & a1", "h8 < a1 a2", "h8 a1 &nbsp;a2"}) {
    const Read result = read(between(bad));
    EXPECT_EQ(result.of_three, both()) << bad;
    ASSERT_EQ(result.warnings.size(), 1) << bad;
    EXPECT_TRUE(result.warnings[0].starts_with("a, line 6: bad XML: ")) << result.warnings[0];
  }
}

TEST(Rif, IgnoresWhatIsNoPartOfAGame) {
  const std::string first = rif(game("h8 h9 j10"));
  const std::string second = rif(game("h8 i9 g6"));
  for (const char* markup :
       {"<info>a<br>b</info>", "<info>a</b></info>", "<t n=\"a \"b\" c\">x</t>",
        "<!-- <game><move>a1 a2 a3</move></game> -->"}) {
    expect_read(rif(game("h8 h9 j10") + repeated(markup, 300) + game("h8 i9 g6")), both());
  }
  expect_read("<!-- a > b -->" + first + "R&D <me@home>\n<!DOCTYPE database>" + second + "a < b",
              both());
}

TEST(Rif, KeepsTheGamesBeforeAndAfterACut) {
  const std::string whole = rif(game("h8 h9 j10") + game("h8 a1 a2"));
  for (const char* cut : {"a2", "<move>h8 a1"}) {
    expect_read(whole.substr(0, whole.find(cut)) + rif(game("h8 i9 g6")), both(),
                {"a, line 7: what comes before this tag is cut short"});
  }
  EXPECT_EQ(read(rif(game("h8 h9 j10") + game("h8 i9 g6")) + std::string(2'000'000, ' ')).of_three,
            both());
}

TEST(Rif, GoesOnAfterManyBrokenTags) {
  const std::string broken = "<game black=\"1 white=\"2\"><move>h8</move></game>\n";
  const Read result = read(rif(game("h8 h9 j10") + repeated(broken, 40) + game("h8 i9 g6")));
  EXPECT_EQ(result.of_three, both());
  EXPECT_GE(result.reading.errors.skipped_lines(), 40);
  EXPECT_TRUE(read(rif(repeated(broken, 60) + game("h8 i9 g6"))).reading.errors.damage);
}

TEST(Rif, RefusesEntitiesOtherXmlAndWhatIsPastItsLimits) {
  expect_read("<?xml version=\"1.0\"?>\n<!DOCTYPE d [<!ENTITY a \"aa\">]><database>&a;</database>",
              {}, {"a, line 2: the XML declares an entity, which a RenjuNet database never does"});
  expect_read("<?xml version=\"1.0\"?><svg/>", {},
              {"a, line 1: this XML has no RenjuNet <database>"});
  EXPECT_EQ(read("<database>" + repeated("<game>", 1'000'000)).warnings.back(),
            "a, line 1: the XML is too damaged to read on");
  expect_read("<database><a b=\"" + std::string(2'000'000, 'c'), {},
              {"a, line 1: a tag or its text is longer than the limit of 1,048,576 bytes"});
  expect_read("<database>\n" + game("h8 h9 j10") + "<game ><move>h8 i9 g6", variants({"h8 h9 j10"}),
              {"a, line 3: the database is cut short"});
}

TEST(Players, AreFoundByAnySpellingOfTheirNameOrByASurnameOfTheirOwn) {
  const std::string games =
      rif(game("h8 h9 j10", 1, 2) + game("h8 i9 g6", 3, 1) + game("h8 a1 a2", 2, 3));
  for (const char* name : {"First Plàyer", "player,  FIRST", "first"}) {
    PlayerFilter player(name);
    const Read result = read(games, "a", &player);
    EXPECT_EQ(result.of_three, both());
    EXPECT_EQ(result.reading.others_games, 1);
    EXPECT_EQ(player.found(), "First Plàyer");
  }
}

TEST(Players, AreFoundAfterAMistakeInTheXmlAndInJoinedDatabases) {
  std::string flawed = rif(game("h8 h9 j10", 3) + game("h8 a1 a2"));
  flawed.insert(flawed.find("Second"), "&");
  std::string renumbered = rif(game("h8 i9 g6", 7) + game("h8 a1 a2", 3));
  renumbered.replace(renumbered.find("id=\"3"), 5, "id=\"7");
  PlayerFilter player("Third Entrant");
  const Read result = read(flawed + renumbered, "a", &player);
  EXPECT_EQ(result.of_three, both());
  ASSERT_EQ(result.warnings.size(), 1);
  EXPECT_TRUE(result.warnings[0].starts_with("a, line 3: bad XML"));
}

TEST(Players, AreFoundInACodePageThatTheUserOrTheFileNames) {
  const std::vector<std::array<std::string, 3>> names = {
      {"黑方", "gbk", "\xBA\xDA\xB7\xBD"},
      {"黑方", "big5", "\xB6\xC2\xA4\xE8"},
      {"黒番", "shift_jis", "\x8D\x95\x94\xD4"},
      {"Игрок", "windows-1251", "\xC8\xE3\xF0\xEE\xEA"},
      {"Plàyer", "windows-1252", "Pl\xE0yer"}};
  for (const auto& [name, encoding, bytes] : names) {
    const std::string sgf = "PB[" + bytes + "];B[hh];W[hg];B[jf])(;PB[x];B[hh];W[ig];B[gj])";
    std::string xml = rif(game("h8 h9 j10", 3) + game("h8 i9 g6"));
    xml.replace(xml.find("Third"), 24, bytes + '"');
    xml.replace(xml.find("Plàyer"), 7, "x");
    std::string declared = xml;
    declared.replace(xml.find("UTF-8"), 5, encoding);
    for (const auto& [text, told] : {std::pair("(;CA[UTF-8]" + sgf, encoding),
                                     {("(;CA[" + encoding + "]").append(sgf), ""},
                                     {xml, encoding},
                                     {declared, ""}}) {
      PlayerFilter player(name);
      const Read result = read(text, "a", &player, {}, told);
      EXPECT_EQ(result.of_three, variants({"h8 h9 j10"})) << text;
      EXPECT_EQ(result.warnings, Lines()) << text;
      EXPECT_EQ(trimmed(player.found()), name);
    }
  }
}

TEST(Players, AreNeverLeftOutInSilenceByAGuessAtTheCodePage) {
  PlayerFilter player("黑方");
  const Read result = read("(;PB[\xB6\xC2\xA4\xE8];B[hh])(;PB[黑方];B[hh])", "a", &player);
  EXPECT_EQ(result.reading.lines, 1);
  EXPECT_EQ(result.reading.warnings().at(0).remedy.kind, Remedy::name_encoding);
}

TEST(Players, AreFoundByANameInGbkThatIsValidUtf8Too) {
  PlayerFilter player("郑伟");
  EXPECT_EQ(read("(;PB[\xD6\xA3\xCE\xB0];B[hh])", "a", &player, {}, "gbk").reading.lines, 1);
}

TEST(Players, KeepTheirNamesInUtf8DespiteAStrayByteOrAFalseDeclaration) {
  std::string stray = rif(game("h8 h9 j10"));
  std::string declared = stray;
  stray.insert(stray.find("<players>"), "<!-- \xE9 -->");
  declared.replace(declared.find("UTF-8"), 5, "windows-1251");
  for (const std::string& text : {stray, declared}) {
    PlayerFilter player("First Player");
    EXPECT_EQ(read(text, "a", &player).of_three, variants({"h8 h9 j10"}));
    EXPECT_EQ(player.found(), "First Plàyer");
  }
}

TEST(Players, WhoAreNotFoundGetNearNames) {
  const auto fault = [](const std::string& name, const std::string& text) {
    PlayerFilter player(name);
    read(text, "a", &player);
    return testing::error_of([&] { player.found(); });
  };
  EXPECT_EQ(fault("Thrid Entrant", rif("")),
            "no player is called 'Thrid Entrant'; the nearest name is 'Third Entrant'");
  EXPECT_EQ(fault("Player", rif("")),
            "no player is called 'Player'; the nearest names are 'First Plàyer', 'Second Player'");
  EXPECT_TRUE(fault("Player", "h8 h9").starts_with("no file names its players"));
}

TEST(Players, PickSgfGamesTooAndLeaveThoseWithNoNames) {
  PlayerFilter player("first player");
  const Read result = read(
      "(;AB[hh]PB[Second Player]PW[First Player];W[hg];B[jf])(;PB[]PW[ ];B[hh];W[ig];B[gj])"
      "(;AB[hh][aa]AW[bb]PB[Second Player])",
      "a", &player);
  EXPECT_EQ(result.of_three, both());
  EXPECT_EQ(result.reading.others_games, 1);
}

TEST(Psq, ReadsMovesUpToTheFirstOtherLine) {
  const std::string first =
      "Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n8,7,5\r\n10,6,9\r\nx.zip\r\n8,8,0\r\n";
  expect_read(first + "PISKVORKY 15X15\n8;8\n\n9 7\n7,10\n-1\n1,Renju\n", both());
  expect_read("Piskvorky 20x20, 11:11, 0\n1,1,0\n" + first, variants({"h8 h9 j10"}),
              {"a, line 1: the game is on a 20x20 board, not 15x15"});
  expect_read("Piskvorky 15x15\n8,8,0\n16,1,0\n", {},
              {"a, line 3: the point 16,1 is off the 15x15 board"});
  expect_read("Piskvorky 15x15\n8,8,0\n8,7,0\n10,1", {},
              {"a, line 4: the file is cut short in a move"});
  expect_read("Piskvorky 15x15\n8,8,0\n8,7,0\n10,6,0\n9,x,0\n9,9,0\n", variants({"h8 h9 j10"}),
              {"a, line 5: this is not a move such as 8,8,0, so the game ends here"});
  expect_read("Piskvorky 15x15\n8,8,0\n8,8,0\n", {}, {"a, line 3: h8 is played twice"});
}

TEST(Lists, ReadMovesHoweverTheyAreTyped) {
  for (const char* text : {
           "h8h9j10\nh8i9g6\n",
           "  H8, H9; J10 \r\n\r\nh8-i9-g6 # Meigetsu\n// a note\n",
           "1. h8 2. h9 3. j10\n1.h8 i9 2.g6\n",
           "1) h8 h9 j10\n2) h8 i9 g6\n",
           "1. h8 h9\n2. h8 h9 j10\n3. h8 i9 g6\n",
           "1. h8\n2. h9\n3. j10\n1. h8 i9\n2. g6\n",
           "```\nｈ８、ｈ９、ｊ１０\nh8 → i9 → g6\n```",
           "0,0, 0,1, 2,2\n(0;0) (1;1) (−1;-2)\n",
           "1. 0,0 2. 0,1 3. 2,2\n0\t0\t1\t1\t-1\t-2",
           "row,moves,openings\n0,h8 h9 j10,D3\n1,\"h8,i9,g6\",I12\n",
           "1. h8\n\n2. h9\n# a note\n3. j10\n\n1. h8 i9\n \n2. g6\n",
           "D3 Sosei: 1. h8 2. h9 3. j10\n名月：H8 I9 G6\n",
           "D3 h8 h9 j10\nI12,h8,i9,g6\n",
           "h8 h9 j10 swap 1-0\nh8 i9 g6 a1 (1/2-1/2)\nh8 h9 ½-½\n",
           "h8/h9/j10\n(h8) (i9) (g6)\nh8:h9:j10\n“h8 i9 g6”\x1A",

           "h8 pass j10 h9\nh8 i9 g6",
       }) {
    expect_read(text, both());
  }
}

TEST(Lists, InACodePageNeedItOnlyForTheirSeparators) {
  expect_read("\xBB\xA8\xD4\xC2: h8 h9 j10 # \xBA\xDA\nh8 i9 g6", both());
  const std::string gbk = "h8\xA3\xACh9\xA3\xACj10\nh8\xA3\xACi9\xA3\xACg6\n";
  expect_read(repeated(gbk, 10), both());
  EXPECT_EQ(read(gbk, "a", nullptr, {}, "gbk").of_three, both());
  const Read too_short = read("h8\xA1\x41h9\xA1\x41j10");
  EXPECT_EQ(too_short.of_three, Variants());
  EXPECT_EQ(too_short.reading.warnings().at(0).remedy.kind, Remedy::name_encoding);
}

TEST(Lists, TellAnOpeningsCodeFromAPoint) {
  for (const char* text : {"3,h8 i9,D4 I12", "3|h8 i9|D4", "D4 h8 i9", "D4: H8 I9"}) {
    expect_read(text, {});
  }
  for (const char* text : {"h8 i9,d4", "H8 I9,D4", "h8, i9, D4", "h8 i9 D4", "D4 i9 h8"}) {
    expect_read(text, variants({"h8 i9 d4"}));
  }
  for (const char* text : {"d4 h8 i9", "D4 H8 I9", "D4h8i9", "d4:h8:i9"}) {
    expect_read(text, variants({"d4 h8 i9"}));
  }
}

TEST(Lists, SayWhatIsAmbiguous) {
  for (const char* text : {"h8 h9 (i9) j10", "h8 h9/i9 j10", "1. h8 2. h9 [i9] 3. j10"}) {
    expect_read(text, {},
                {"a, line 1: 'i9' may be a move or an alternative; give each variation its own "
                 "line"});
  }
  expect_read("h8\nh9\nj10\n", {},
              {"a: each line was read as a game of one move; put a game's moves on one line, or "
               "number them"});
}

TEST(Lists, ABadLineCostsOnlyItselfAndIsCounted) {
  expect_read(
      "D4 lines\nh8 h9 j10\nh8 9 a1 a2\nh8 a1 a2 p1\n0,0 1,1 2\nh8 a1 a2 a1\nh8 i9 g6\n", both(),
      {"a, line 1: 'lines' is not a move such as h8", "a, line 3: '9' is not a move such as h8",
       "a, line 5: the last offset has one number, not two",
       "a, line 4: 'p1' is off the 15x15 board", "a, line 6: a1 is played twice"});
  expect_read("0,0 0,1 2,2\n1-0 2-1 3-3", variants({"h8 h9 j10"}),
              {"a, line 2: a dash between numbers may or may not be a minus; use commas"});
  EXPECT_EQ(read("h8\n" + repeated("0,8\n", 1500)).warnings.back(),
            "a: skipped 1,500 lines in all with a point off the board");
  expect_read("n;moves\n1;h8 h9 j10\n2;h8;a1\n3;\n4;h8 i9 g6\n", both(),
              {"a, line 3: the row has 3 cells but the header has 2; put quotes around a cell that "
               "holds ';'",
               "a, line 4: the row has no moves"});
}

TEST(Reading, TellsAFormatByContentFirstAndExtensionSecond) {
  EXPECT_EQ(read("(;B[hh])", "a.lib").reading.format, "SGF");
  EXPECT_EQ(read("(;C[Piskvorky 15x15 <database>];B[hh])", "a.psq").reading.format, "SGF");
  EXPECT_EQ(read("\x78\x40", "A.LIB").reading.format, "RenLib");
  EXPECT_EQ(read("xmas lines\nh8", "a.sgf").reading.format, "move list");
  EXPECT_EQ(read("Piskvorky 2024\nh8").reading.format, "move list");
  EXPECT_EQ(read("3/4\nh8 h9").reading.format, "move list");
  EXPECT_EQ(read("Moves\nh8,h9", "a.csv").reading.lines, 1);
}

TEST(Reading, SaysWhyAForeignFileIsOfNoUse) {
  expect_read("", {}, {"a is empty"});
  expect_read("\x89PNG\r\n\x1A\n\0\0\0\rIHDR"s, {},
              {"a, byte 8: the file is neither text, a RenLib library nor HDF5"});
  expect_read("Rar!\x1A\x07\0"s, {}, {"a is an archive; unpack it first"});
  expect_read("Dear reader,\nfor (;;) {}\n", {},
              {"a, line 1: 'Dear' is not a move such as h8, and the file is in no format that "
               "jouseki reads"});
}

}  // namespace
}  // namespace jouseki::importing
