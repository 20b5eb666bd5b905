#include "ratings/ratings.h"

#include <gmock/gmock.h>

#include <fstream>

#include "ratings/score.h"
#include "support/expect.h"

namespace jouseki::ratings {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using enum Outcome;

Ratings read(const std::string& text, int margin = kDefaultMargin) {
  const testing::Scratch scratch;
  std::ofstream(scratch / "scores.csv") << text;
  return Ratings::read(scratch / "scores.csv", Board(), margin);
}

std::string error_in(const std::string& text) {
  return testing::error_of([&] { read(text); });
}

TEST(Ratings, FileARowUnderItsVariantInAnyOrientationOrMoveOrder) {
  const Ratings ratings = read("depth,Score,Moves\n9,250,G7 H7 H8\n9,-20,h8i9\n");
  EXPECT_EQ(ratings.find(Position::parse("h8 h9 i9").key()), black_wins);
  EXPECT_EQ(ratings.find(Position::parse("h8 g7").key()), even);
  EXPECT_EQ(ratings.find(Position::parse("h8 h9").key()), std::nullopt);
}

TEST(Ratings, RowsForOneVariantMayDifferInScoreButNotInOutcome) {
  const std::string text = "moves,score\nh8h9,10\nh8,0\nh8i8,90\n";
  EXPECT_EQ(read(text).entries().size(), 2);
  EXPECT_THAT(testing::error_of([&] { read(text, 50); }),
              HasSubstr("h8 h9 is even on line 2, but a win for Black on line 4"));
}

TEST(Ratings, SayWhatTheySkipped) {
  EXPECT_THAT(read("Depth 9\nmoves,score\nh8,\nh8h9,1\nh8i9,\n,7\n").warnings(),
              ElementsAre(HasSubstr("1 line above the header"),
                          HasSubstr("1 row with no moves, the first on line 6"),
                          HasSubstr("2 rows with no score, the first on line 3")));
}

TEST(Ratings, NameTheFileTheLineAndTheCause) {
  EXPECT_THAT(error_in("moves,score\nh8,1\nh8h9,good\n"),
              HasSubstr("scores.csv, line 3: 'good' is not a score"));
  EXPECT_THAT(error_in("moves,score\nh8h8,1\n"), HasSubstr("line 2: h8 is played twice"));
  EXPECT_THAT(error_in("moves,value\nh8,1\n"), AllOf(HasSubstr("scores.csv"), HasSubstr("score'")));
  EXPECT_THAT(error_in("moves;score\nh8;1.234\n"), HasSubstr("could be 1.234 or 1234"));
  EXPECT_THAT(testing::error_of([] { read("moves,score\n", -1); }), HasSubstr("negative"));
}

TEST(Scores, AreEvenUpToTheMarginInAnySpelling) {
  const std::vector<std::pair<std::string, Outcome>> cases = {
      {"100", even},           {"-100", even},
      {"+101", black_wins},    {"−101", white_wins},
      {"100.0", even},         {"100.5", black_wins},
      {"99,5", even},          {"0,250", even},
      {"52.000", even},        {"1,204", black_wins},
      {"-1 204", white_wins},  {"1.2E+04", black_wins},
      {"1.204,5", black_wins}, {"+M7", black_wins},
      {"-M8", white_wins},     {"5000000000", black_wins},
  };
  for (const auto& [text, outcome] : cases) {
    EXPECT_EQ(outcome_of_score(text, 100, Numerals::english), outcome) << text;
  }
  EXPECT_EQ(outcome_of_score("M7", 29'992, Numerals::english), black_wins);
  EXPECT_EQ(outcome_of_score("M7", 29'993, Numerals::english), even);
}

TEST(Scores, AreNotMadeUpFromOtherText) {
  for (const char* text : {"-", "nan", "inf", "--5", "5%", "1 2", "1,2,3", "M", "0x10"}) {
    EXPECT_THROW(outcome_of_score(text, 100, Numerals::english), InputError) << text;
  }
}

}  // namespace
}  // namespace jouseki::ratings
