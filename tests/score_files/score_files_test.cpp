#include <gmock/gmock.h>

#include <fstream>

#include "score_files/cells.h"
#include "score_files/reading.h"
#include "support/expect.h"

namespace jouseki::score_files {
namespace {

using namespace std::string_literals;
using scores::kDefaultMargin;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using enum Verdict;

struct Read {
  std::optional<Score> of(const char* moves) const {
    return scores.find(Position::parse(moves).key());
  }

  Table scores;
  std::vector<std::string> warnings;
};

// Each of the texts is a file, and a layer above the one before.
Read read_layers(const std::vector<std::string>& texts, const std::string& name,
                 int margin = kDefaultMargin, std::optional<Ruleset> ruleset = {}) {
  const testing::Scratch scratch;
  Options options{.ruleset = ruleset};
  for (const std::string& text : texts) {
    options.paths.push_back(scratch / (std::to_string(options.paths.size()) + name));
    std::ofstream(options.paths.back()) << text;
  }
  Read read;
  const Rule rule = Rule::parse("15,15,15,15,15:1,1,1");
  read.scores = read_scores(options, {&rule, 1}, margin, [&](const importing::Warning& warning) {
    read.warnings.push_back(warning.text);
  });
  return read;
}

Read read(const std::string& text, int margin = kDefaultMargin) {
  return read_layers({text}, "scores.csv", margin);
}

std::string error_in(const std::string& text) {
  return testing::error_of([&] { read(text); });
}

TEST(ScoreFiles, FileARowUnderItsVariantInAnyOrientationOrMoveOrder) {
  const Read table = read("depth,Score,Moves\n9,250,G7 H7 H8\n9,-20,h8i9\n");
  EXPECT_EQ(table.of("h8 h9 i9"), Score{250});
  EXPECT_EQ(table.of("h8 g7"), Score{-20});
  EXPECT_EQ(table.of("h8 h9"), std::nullopt);
}

TEST(ScoreFiles, RowsForOneVariantMayDifferInScoreButNotInVerdict) {
  const std::string text = "moves,score\nh8h9,10\nh8,0\nh8i8,90\n";
  EXPECT_EQ(read(text).scores.size(), 2);
  EXPECT_EQ(read(text).of("h8 h9"), Score{10});
  EXPECT_THAT(testing::error_of([&] { read(text, 50); }),
              HasSubstr("h8 h9 is even on line 2, but a win for Black on line 4"));
}

TEST(ScoreFiles, ALaterFileReplacesTheScoresOfAnEarlierOne) {
  const Read layers =
      read_layers({"moves,score\nh8j10,1\nh8h9,2\nh8i9,3\n",
                   "moves,score\nh8g8,White\nh8h10,5\nh8i9,\n", "moves,score\nh8j10,400\n"},
                  ".csv");
  EXPECT_EQ(layers.scores.size(), 4);
  EXPECT_EQ(layers.of("h8 j10"), Score{400});
  EXPECT_EQ(layers.of("h8 h9"), Score::of(white_wins));
  EXPECT_EQ(layers.of("h8 i9"), Score{3});
  EXPECT_EQ(layers.of("h8 h10"), Score{5});
}

TEST(ScoreFiles, ReadEachRowsEffortAsSpreadsheetsSaveIt) {
  const auto effort = [](const std::string& text) { return read(text).of("h8 h9").value().effort; };
  using scores::Effort;
  EXPECT_EQ(effort("moves,score,effort_ms,effort_nodes\nh8h9,1,50,2000\n"), (Effort{2'000, 50}));
  EXPECT_EQ(effort("moves,score,nodes,effort_ms\nh8h9,1,10k,\n"), Effort());
  EXPECT_EQ(effort("Moves,Score,Effort Nodes,Effort Ms\nh8h9,1,NA,50\n"), (Effort{0, 50}));
  for (const std::string cell : {"10000.0", "\"10,000\"", "1E+04", "10 000"}) {
    EXPECT_EQ(effort("moves,score,effort_nodes\nh8h9,1," + cell), (Effort{10'000, 0})) << cell;
  }
  EXPECT_EQ(effort("moves;score;effort_nodes\nh8h9;1;10000,0"), (Effort{10'000, 0}));
  EXPECT_THAT(error_in("moves;score;effort_nodes\nh8h9;1;10.000"), HasSubstr("be 10 or 10000"));
  for (const std::string cell : {"10k", "-5", "1.5", "1e13"}) {
    EXPECT_THAT(error_in("moves,score,effort_nodes\nh8h9,1," + cell),
                HasSubstr("line 2: '" + cell + "' is not an effort"));
  }
}

TEST(ScoreFiles, SayWhatTheySkipped) {
  EXPECT_THAT(read("Depth 9\nmoves,score\nh8,\nh8h9,1\nh8i9,\n").warnings,
              ElementsAre(HasSubstr("1 line above the header"),
                          HasSubstr("2 rows with no score, the first on line 3")));
}

TEST(ScoreFiles, ARowThatWouldLoseItsScoreIsRefused) {
  EXPECT_THAT(error_in("moves,score\nh8h9,1\n,7\n"),
              HasSubstr("line 3: the row has a score but no"));
  EXPECT_THAT(error_in("moves,score\nh8h9,1\nh8 i9;7\n"), HasSubstr("line 3"));
  EXPECT_THAT(error_in("h8 i9,7\nmoves,score\nh8h9,1\n"), HasSubstr("above the header"));
}

TEST(ScoreFiles, ATableIsRefusedForItsFirstCause) {
  EXPECT_THAT(error_in("moves,value\nh8 h9,1\n"), HasSubstr("no column 'score' or 'winrate'"));
  EXPECT_THAT(error_in("moves,second,score\nh8,h9,black\nh8,i9,white\n"),
              HasSubstr("scores none of the variants"));
}

TEST(ScoreFiles, KeepATablesTitleWhole) {
  const std::string title =
      "Wins/losses from the second edition of the club's guide to the fifth moves";
  EXPECT_THAT(read("# " + title + ",\nmoves,score\nh8 h9,7\n").scores.origin().summary(),
              HasSubstr("The title of 0scores.csv is '" + title + "'."));
}

TEST(ScoreFiles, AWinRateIsBlacksChance) {
  const Read rates = read("Moves;WinRate\nh8h9;0.66\nh8i9;33 %\nh8h10;0,5\nh8i10;1\nh8j10;white\n");
  EXPECT_EQ(rates.of("h8 h9"), Score{133});
  EXPECT_EQ(rates.of("h8 i9"), Score{-142});
  EXPECT_EQ(rates.of("h8 h10"), Score{0});
  EXPECT_EQ(rates.of("h8 i10"), Score{6000});
  EXPECT_EQ(rates.of("h8 j10"), Score::of(white_wins));
  for (const std::string rate : {"66", "-0.1", "101%", "nan", "high"}) {
    EXPECT_THAT(error_in("moves,winrate\nh8h9," + rate), HasSubstr("is not a win rate")) << rate;
  }
}

TEST(ScoreFiles, ChancesAndResultsAreNotTakenForScores) {
  std::vector<std::string> percentages;
  for (int chance = 3; chance < 100; chance += 4) percentages.push_back(std::to_string(chance));
  const auto column = [](const std::vector<std::string>& scores) {
    std::string text = "moves,score\n";
    for (std::size_t i = 0; i < scores.size(); ++i) {
      text += "h8 "s + char('a' + i % 7) + std::to_string(1 + i / 7) + ',' + scores[i] + '\n';
    }
    return text;
  };
  EXPECT_THAT(error_in(column(percentages)), HasSubstr("'winrate'"));
  percentages[0] = "+3";
  EXPECT_EQ(read(column(percentages)).of("h8 a1"), Score{3});
  for (const std::string& text :
       {column({"1", "-1"}), column({"0.6", "0.4", "0.7", "0.5", "-999"}),
        column({"1.32", "-1.28", "0.4", "2.5", "-0.9"}),
        column({"65.9", "40", "51.5", "72.0", "-1"}), column({"0.66"}), column({"66%"}),
        column({"-0.3", "0.8"}), column({"1", "0", "-1", "1", "0"}),
        column({"65.9", "40", "51.5", "72.0", "8"})}) {
    EXPECT_THAT(error_in(text), HasSubstr("'winrate'")) << text;
  }
  EXPECT_EQ(read(column({"0.5", "-130", "40", "0", "1"})).scores.size(), 5);
}

// A library in which each line is a branch from the empty board, with a label on its last move.
std::string library(const std::vector<std::pair<std::string, std::string>>& lines) {
  std::string bytes = "\xFFRenLib\xFF\x03\x04" + std::string(10, '\xFF');
  const Board board;
  for (const auto& [moves, label] : lines) {
    const Position line = Position::parse(moves);
    for (int move = 0; move < line.size(); ++move) {
      bytes += static_cast<char>((14 - board.row(line[move])) * 16 + board.column(line[move]) + 1);
      bytes += static_cast<char>((move == 0 ? 0x80 : 0) | (move + 1 == line.size() ? 0x41 : 0));
    }
    bytes += "\0\1"s + label + std::string(2 - label.size() % 2, '\0');
  }
  return bytes;
}

TEST(ScoreFiles, ALabelInALibraryIsAVerdictForThePlayerWhoMoved) {
  const Read labels = read_layers({library({{"h8 h9 i9", "a"},
                                            {"h8 h9 j10", "L8"},
                                            {"h8 h9 j10 i8", "W9"},
                                            {"h8 h9 i9 g7", "c"},
                                            {"h8 h9 i9 g8", "L*"},
                                            {"h8 i9", "v35"},
                                            {"h8 h9 h10", "A"},
                                            {"h8 h9 i10", "a long remark on this move"},
                                            {"h8 i9 j10", "B66%"}})},
                                  ".lib");
  EXPECT_EQ(labels.scores.size(), 7);
  EXPECT_EQ(labels.of("h8 h9 i9"), Score::of(black_wins));
  EXPECT_EQ(labels.of("h8 h9 j10"), Score::of(white_wins));
  EXPECT_EQ(labels.of("h8 h9 j10 i8"), Score::of(white_wins));
  EXPECT_EQ(labels.of("h8 h9 i9 g7"), Score::of(black_wins));
  EXPECT_EQ(labels.of("h8 h9 i9 g8"), Score::of(black_wins));
  EXPECT_EQ(labels.of("h8 i9"), Score{-35});
  EXPECT_EQ(labels.of("h8 i9 j10"), Score{133});
  EXPECT_THAT(labels.warnings, ElementsAre(HasSubstr("2 labels with no verdict")));
}

std::string error_in_library(const std::string& bytes) {
  return testing::error_of([&] { read_layers({bytes}, ".lib"); });
}

TEST(ScoreFiles, ALibraryThatContradictsItselfIsRefused) {
  EXPECT_THAT(error_in_library(library({{"h8 h9 i9", "a"}, {"h8 h9 i9 i8", "a"}})),
              AllOf(HasSubstr("contradict"), HasSubstr("may only name moves")));
  EXPECT_THAT(error_in_library(library({{"h8 h9 i9", "W9"}, {"h8 h7 g7 g8", "W*"}})),
              HasSubstr("contradict"));
  EXPECT_THAT(error_in_library(library({{"h8 i9 j10", "W12"}, {"h8 g7 f6", "L12"}})),
              HasSubstr("contradicts itself"));
}

TEST(ScoreFiles, LettersThatNameMovesAreNoVerdicts) {
  EXPECT_THAT(error_in_library(library({{"h8 h9 i9", "a"}, {"h8 h9 i8", "b"}, {"h8 h9 i7", "c"}})),
              HasSubstr("may only name moves"));
  EXPECT_THAT(error_in_library(library({{"h8 h9 i9 i8 g7", "a"},
                                        {"h8 h9 i9 i8 g9", "b"},
                                        {"h8 h9 j10 i8 g7", "a"},
                                        {"h8 h9 j10 i8 g10", "b"}})),
              HasSubstr("may only name moves"));
  EXPECT_THAT(error_in_library(library({{"h8 h9 i9", "C"}, {"h8 h9 i8", "D"}})),
              HasSubstr("has no scores"));
  EXPECT_EQ(read_layers({library({{"h8 h9 i8", "D"}})}, ".lib").of("h8 h9 i8"), Score::of(even));
}

TEST(ScoreFiles, ALibraryWithNoVerdictOrOneThatIsCutShortIsRefused) {
  EXPECT_THAT(error_in_library(library({{"h8 h9", "B"}})), HasSubstr("has no scores"));
  const std::string whole = library({{"h8 h9", "a"}, {"h8 i9", "c"}});
  EXPECT_THAT(error_in_library(whole.substr(0, whole.size() - 3)), HasSubstr("cut short"));
}

struct Record {
  const char* moves;
  char label;
  int value = 0;
  int bound = 0;
  char ruleset = 2;
};

std::string database(const std::vector<Record>& records) {
  const auto two_bytes = [](auto n) { return std::string{char(n & 0xFF), char(n >> 8 & 0xFF)}; };
  std::string bytes = two_bytes(records.size()) + two_bytes(0);
  for (const auto& [moves, label, value, bound, ruleset] : records) {
    const Position line = Position::parse(moves);
    bytes += two_bytes(3 + 2 * line.size()) + std::string{ruleset, 15, 15};
    for (const int colour : {0, 1}) {
      for (int move = colour; move < line.size(); move += 2) {
        bytes += {char(Board().column(line[move])), char(Board().row(line[move]))};
      }
    }
    bytes += two_bytes(5) + label + two_bytes(value) + two_bytes(20 * 4 + bound);
  }
  return bytes;
}

TEST(ScoreFiles, ADatabaseGivesItsResultsAndItsExactValues) {
  const std::string bytes = database({{"h8 h9 i9", 'w'},
                                      {"h8 h9 i9 i8", 'w', -29'990, 3},
                                      {"h8 h9 j10", 'l'},
                                      {"h8 h9 h10", 'd'},
                                      {"h8 h9 i10", -1, -300, 3},
                                      {"h8 h9", -1, -40, 3},
                                      {"h8 i9", -1, 500, 2},
                                      {"h8", -1},
                                      {"h8 h9 i9", 'l', 0, 0, 0}});
  const Read renju = read_layers({bytes}, ".db");
  EXPECT_EQ(renju.scores.size(), 6);
  EXPECT_EQ(renju.of("h8 h9 i9"), Score::of(black_wins));
  EXPECT_EQ(renju.of("h8 h9 i9 i8"), Score::of(white_wins));
  EXPECT_EQ(renju.of("h8 h9 j10"), Score::of(white_wins));
  EXPECT_EQ(renju.of("h8 h9 h10"), Score::of(even));
  EXPECT_EQ(renju.of("h8 h9 i10"), Score{300});
  EXPECT_EQ(renju.of("h8 h9"), Score{-40});
  EXPECT_THAT(renju.warnings, ElementsAre(HasSubstr("1 record for another game than renju"),
                                          HasSubstr("1 record with only a bound")));

  EXPECT_EQ(read_layers({bytes}, ".db", 100, Ruleset::freestyle).of("h8 h9 i9"),
            Score::of(white_wins));
  EXPECT_THAT(testing::error_of([&] { read_layers({bytes}, ".db", 100, Ruleset::standard); }),
              HasSubstr("and none for standard"));
}

TEST(ScoreFiles, NameTheFileTheLineAndTheCause) {
  EXPECT_THAT(error_in("moves,score\nh8,1\nh8h9,good\n"),
              HasSubstr("scores.csv, line 3: 'good' is not a score"));
  EXPECT_THAT(error_in("moves,score\nh8h8,1\n"), HasSubstr("line 2: h8 is played twice"));
  EXPECT_THAT(error_in("moves,value\nh8,1\n"), AllOf(HasSubstr("scores.csv"), HasSubstr("score'")));
  EXPECT_THAT(error_in("moves;score\nh8;1.234\n"), HasSubstr("could be 1.234 or 1234"));
  EXPECT_THAT(testing::error_of([] { read("moves,score\n", -1); }), HasSubstr("negative"));
}

TEST(Scores, AreEvenUpToTheMarginInAnySpelling) {
  const std::vector<std::pair<std::string, Verdict>> cases = {
      {"100", even},           {"-100", even},
      {"+101", black_wins},    {"−101", white_wins},
      {"100.0", even},         {"100.5", black_wins},
      {"99,5", even},          {"0,250", even},
      {"52.000", even},        {"1,204", black_wins},
      {"-1 204", white_wins},  {"1.2E+04", black_wins},
      {"1.204,5", black_wins}, {"+M7", black_wins},
      {"-M8", white_wins},     {"5000000000", black_wins},
  };
  for (const auto& [text, verdict] : cases) {
    EXPECT_EQ(read_score(text, 100, Numerals::english).verdict(100), verdict) << text;
  }
  EXPECT_EQ(read_score("M7", 100, Numerals::english).verdict(29'992), black_wins);
  EXPECT_EQ(read_score("M7", 100, Numerals::english).verdict(29'993), even);
}

TEST(Scores, AVerdictHoldsWhateverTheMarginAndTheError) {
  for (const auto& [text, verdict] :
       {std::pair("Black", black_wins), std::pair("white", white_wins), std::pair("EVEN", even)}) {
    const Score score = read_score(text, 100, Numerals::english);
    EXPECT_EQ(score.verdict(0, 50'000), verdict) << text;
    EXPECT_EQ(score.verdict(1'000'000, -50'000), verdict) << text;
  }
}

TEST(Scores, AreNotMadeUpFromOtherText) {
  for (const char* text : {"-", "nan", "inf", "--5", "5%", "1 2", "1,2,3", "M", "0x10"}) {
    EXPECT_THROW(read_score(text, 100, Numerals::english), InputError) << text;
  }
}

}  // namespace
}  // namespace jouseki::score_files
