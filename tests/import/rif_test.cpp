// RenjuNet databases, sound and damaged.
#include "import/read.h"
#include "import/rif_text.h"

namespace jouseki::importing {
namespace {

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
  for (const char* bad : {"h8 & a1", "h8 < a1 a2", "h8 a1 &nbsp;a2", "h8 <a1 a2> a3 a4"}) {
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

TEST(Rif, CountsNoDamagedGameHoweverManyThereAre) {
  for (const std::string& broken :
       {"<game black=\"1 white=\"2\"><move>h8 a1 a2</move></game>\n"s, game("h8 a1 &x a2")}) {
    const Read result = read(rif(game("h8 h9 j10") + repeated(broken, 1000) + game("h8 i9 g6")));
    EXPECT_EQ(result.of_three, both());
    EXPECT_EQ(result.reading.errors.skipped_lines(), 1000);
  }
}

TEST(Rif, RefusesEntitiesOtherXmlAndWhatIsPastItsLimits) {
  expect_read("<?xml version=\"1.0\"?>\n<!DOCTYPE d [<!ENTITY a \"aa\">]><database>&a;</database>",
              {}, {"a, line 2: the XML declares an entity, which a RenjuNet database never does"});
  expect_read("<?xml version=\"1.0\"?><svg/>", {},
              {"a, line 1: this XML has no RenjuNet <database>"});
  expect_read("<database><a b=\"" + std::string(2'000'000, 'c'), {},
              {"a, line 1: a tag or its text is longer than the limit of 1,048,576 bytes"});
  expect_read("<database>\n" + game("h8 h9 j10") + "<game ><move>h8 i9 g6", variants({"h8 h9 j10"}),
              {"a, line 3: the database is cut short"});
}

}  // namespace
}  // namespace jouseki::importing
