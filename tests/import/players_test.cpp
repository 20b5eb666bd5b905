// Picking one player's games, in each format that names players.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/text.h"
#include "import/read.h"
#include "import/rif_text.h"
#include "support/expect.h"

namespace jouseki::importing {
namespace {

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

TEST(Players, AreNeverLeftOutForANameInAnUnknownCodePage) {
  const std::string name = "\xB6\xC2\xA4\xE8";
  for (const std::string& text :
       {"(;PB[" + name + "];B[hh])(;PB[黑方];B[hh])", "black,moves\n" + name + ",h8",
        "[Black \"" + name + "\"]\n1. h8 *", "Piskvorky 15x15\n8,8,0\n" + name,
        "<database><player id='1' name='" + name +
            "'/><game black='1'><move>h8</move></game></database>"}) {
    PlayerFilter player("黑方");
    EXPECT_EQ(testing::error_of([&] { read(text, "a", &player); }),
              "a: a player's name cannot be read, as the text is not UTF-8")
        << text;
    EXPECT_EQ(read(text, "a", &player, {}, "big5").reading.others_games, 0) << text;
    EXPECT_EQ(read(text).warnings, Lines()) << text;
  }
}

TEST(Players, AreFoundByANameWithEscapes) {
  const char* database =
      "<database><player id='1' name='Li &#91;CHN] &amp; &quot;Co&quot;'/>"
      "<game black='1'><move>h8</move></game></database>";
  for (const char* text :
       {R"((;PB[Li [CHN\] & "Co"];B[hh]))", "(;PB[Li [CHN\\] \\& \"C\\\no\"];B[hh])",
        R"([Black "Li [CHN] & \"Co\""] 1. h8 *)", "black,moves\n\"Li [CHN] & \"\"Co\"\"\",h8",
        database}) {
    PlayerFilter player("Li [CHN] & \"Co\"");
    const Read result = read(text, "a", &player);
    EXPECT_EQ(result.reading.lines, 1) << text;
    EXPECT_EQ(trimmed(player.found()), "Li [CHN] & \"Co\"") << text;
  }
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
            "'Player' fits several players, 'First Plàyer' (id '1'), 'Second Player' (id '2'); "
            "name one of them by id");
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

std::string namesakes() {
  std::string text = rif(game("h8 h9 j10", 4) + game("h8 i9 g6", 5));
  return text.insert(text.find("</players>"),
                     "<player id='4' disp_id='104' name='Ming' surname='Li' native_name='李 明'/>"
                     "<player id='5' disp_id='105' name='Ming' surname='Li' native_name='黎鸣'/>");
}

TEST(Players, AreToldApartByNativeNameOrId) {
  for (const char* name : {"李明", "李 明", "104", "Ming Li 104"}) {
    PlayerFilter player(name);
    EXPECT_EQ(read(namesakes(), "a", &player).of_three, variants({"h8 h9 j10"})) << name;
    EXPECT_EQ(player.found(), "Ming Li");
  }
}

TEST(Players, WhoShareANameAreRefused) {
  PlayerFilter player("li ming");
  read(namesakes(), "a", &player);
  EXPECT_EQ(testing::error_of([&] { player.found(); }),
            "'li ming' fits several players, 'Ming Li' ('李 明', id '104'), 'Ming Li' ('黎鸣', id "
            "'105'); name one of them by id");
}

TEST(Players, AreNotTakenForANamesakeWhoseTagIsDamaged) {
  std::string text = namesakes();
  text.insert(text.find("黎鸣"), "&");
  PlayerFilter player("li ming");
  EXPECT_THROW(read(text, "a", &player), Ambiguous);
}

TEST(Players, InAColumnThatIsNotKnownAreRefused) {
  PlayerFilter player("ann");
  EXPECT_THAT(testing::error_of([&] { read("μαύρα,moves\nann,h8\ncy,h9", "a", &player); }),
              ::testing::HasSubstr("call the players' columns 'black' and 'white'"));
  EXPECT_EQ(read("opponent,moves\nbob,h8\ncy,h9", "a", &player).reading.unnamed_lines, 2);
}

TEST(Players, AreFoundInTagsColumnsAndCollections) {
  const auto table = [](const std::string& columns) {
    return columns + ",moves\nann,bob,h8 h9 j10\ncy,bob,h8 a1 a2\ncy,ANN,h8 i9 g6\ncy,di,\n";
  };
  for (const std::string& text :
       {table("black_name,white_name"), table("Black,White"), table("Player 1,Player 2"),
        table("blackPlayer,player_white"), table("b_name,white_user"), table("黑方,白方"),
        table("Чёрные,Белые"), table("先手,後手"), table("player,opponent"),
        "Piskvorky 15x15\n8,8\n8,7\n10,6\nann\nbob\n-1\nPiskvorky 15x15\n8,8\ncy\nbob\n"
        "Piskvorky 15x15\n8,8\n9,7\n7,10\ncy\nC:\\AI\\ann\nPiskvorky 15x15\n8,8\n8,8\ncy\ndi\n"s,
        "[Black \"ann\"]\n1. h8 h9 2. j10 1-0\n[Black \"cy\"]\n1. h8 a1 2. a2 1-0\n"
        "[Black \"cy\"]\n[White \"Ann\"]\n1. h8 i9 2. g6 0-1\n[White \"di\"]\n1. h8 h8 *"s,
        "(;GM[4](;PB[ann];B[hh];W[hg];B[jf])(;PB[cy];B[hh];W[aa];B[bb])(;PB[di];B[hh]))"
        "(;GM[4];PW[ann];B[hh];W[ig];B[gj])"s}) {
    PlayerFilter player("ann");
    const Read result = read(text, "a", &player);
    EXPECT_EQ(result.of_three, both()) << text;
    EXPECT_EQ(result.reading.others_games, 2) << text;
    EXPECT_EQ(result.warnings, Lines()) << text;
  }
}

TEST(Players, AreNotLostToStrayTextBeforeOrAmongThem) {
  Lines texts = {"(;C[a] note PB[cy];B[hh];W[aa];B[bb])(;C[a [1] b]PW[ann];B[hh];W[hg];B[jf])"};
  for (const std::string odd : {"[Elo1 \"3\"]", "[Round 3]", "; note", "2019", "[]"}) {
    texts.push_back(
        fmt::format("[Black \"ann\"]\n{0}\n[Site \"x\"]\n1. h8 h9 2. j10 ½-½\n\uFEFF"
                    "[Black \"cy\"]\n{0}\n[Site \"x\"]\n1. h8 a1 2. a2 1-0\n",
                    odd));
  }
  for (const std::string& text : texts) {
    PlayerFilter player("ann");
    EXPECT_EQ(read(text, "a", &player).of_three, variants({"h8 h9 j10"})) << text;
  }
}

}  // namespace
}  // namespace jouseki::importing
