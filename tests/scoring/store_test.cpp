#include "scoring/store.h"

#include <gmock/gmock.h>

#include <fstream>

#include "base/folder.h"
#include "scoring/farm_messages.h"
#include "support/expect.h"

namespace jouseki::scoring {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

class StoreTest : public ::testing::Test {
 protected:
  Store open(Store::Subject subject = {Board(), scores::Ruleset::renju, "toy --level 1"}) const {
    return {path_, std::move(subject)};
  }
  // As one job does.
  void add(const std::vector<scores::Entry>& entries) const {
    Store store = open();
    store.admit({1, 2});
    store.add(entries);
    store.save();
  }
  std::vector<fs::path> batches() const {
    std::vector<fs::path> paths;
    for (const std::string& name : names_in(path_)) {
      if (name.ends_with(".shard")) paths.push_back(path_ / name);
    }
    return paths;
  }

  testing::Scratch scratch_;
  const fs::path path_ = scratch_ / "store";
  const Key key_ = Position::parse("h8 h9").key();
};

TEST_F(StoreTest, WritesNothingBeforeItsFirstScore) {
  Store store = open();
  EXPECT_EQ(store.read().size(), 0);
  store.add({});
  store.save();
  EXPECT_FALSE(is_there(path_));
}

TEST_F(StoreTest, GivesTheDeepestScoreWhicheverJobCameLast) {
  add({{key_, {10, false, {1'000}}}});
  add({{key_, {20, false, {0, 1'000}}}});
  add({{key_, {30, false, {10'000}}}});
  Store store = Store::open(path_).value();
  EXPECT_EQ(store.read().find(key_), (scores::Score{20, false, {0, 1'000}}));
  EXPECT_EQ(store.searches(), 3);
  EXPECT_EQ(store.origin().sources(), "toy --level 1 at 1,000 nodes to 1,000 ms");
}

TEST_F(StoreTest, KeepsFewFilesHoweverOftenItIsSaved) {
  Store store = open();
  std::vector<scores::Entry> piece(1'000);
  for (Key first = 1; first < 20'000; first += piece.size()) {
    for (Key i = 0; i < piece.size(); ++i) piece[i] = {first + i, {static_cast<int>(i)}};
    store.add(piece);
    store.save();
    EXPECT_EQ(open().read().size(), first + piece.size() - 1);
  }
  EXPECT_EQ(batches().size(), 3);
}

TEST_F(StoreTest, LeavesOutAllOfADamagedBatchAndNoOther) {
  add({{key_, {10}}});
  std::fstream(batches().front(), std::ios::in | std::ios::out).seekp(56).put('x');
  add({{key_ - 1, {20}}});
  int damaged = 0;
  const scores::Table table = open().read([&](const std::string&) { ++damaged; });
  EXPECT_EQ(damaged, 1);
  EXPECT_EQ(table.size(), 1);
  EXPECT_EQ(table.find(key_ - 1)->value, 20);
  EXPECT_THAT(testing::error_of([&] { open().read(); }), HasSubstr("Delete that file"));
}

TEST_F(StoreTest, RefusesAnotherBoardRulesetOrEngine) {
  add({{key_, {10}}});
  const auto refusal = [&](Store::Subject subject) {
    return testing::error_of([&] { open(subject); });
  };
  using enum scores::Ruleset;
  EXPECT_THAT(refusal({Board(13), renju, "toy --level 1"}), HasSubstr("none for the 13x13 board"));
  EXPECT_THAT(refusal({Board(), standard, "toy --level 1"}), HasSubstr("none for standard"));
  EXPECT_THAT(refusal({Board(), renju, "toy --level 2"}), HasSubstr("none from toy --level 2"));
  EXPECT_THAT(testing::error_of([&] { open().admit({1, 3}); }), HasSubstr("another script"));
}

TEST_F(StoreTest, RefusesAJobThatBeganBeforeAnotherEngineWasAdmitted) {
  Store late = open({Board(), scores::Ruleset::renju, "other"});
  add({{key_, {10}}});
  for (int attempt = 0; attempt < 2; ++attempt) {
    EXPECT_THAT(testing::error_of([&] { late.admit({1, 2}); }), HasSubstr("none from other"));
  }
}

TEST_F(StoreTest, RefusesAFolderOfOtherFiles) {
  make_folder(path_);
  std::ofstream(path_ / "thesis.tex") << "mine";
  EXPECT_THAT(testing::error_of([&] { open(); }), HasSubstr("such as thesis.tex"));
  EXPECT_FALSE(Store::open(path_));
}

TEST(FarmMessages, CarryEveryField) {
  const engine::Settings engine{"/bin/toy 1", "/home", {5, 6}, scores::Ruleset::freestyle};
  const auto request = FarmRequest::unpack(FarmRequest{{{engine, Board(9)}}, {7, 8}, 0.25}.pack());
  const auto& [command, folder, effort, ruleset] = request.briefing.value().engine;
  EXPECT_EQ(std::tie(command, folder, effort, ruleset),
            std::tie(engine.command, engine.folder, engine.effort, engine.ruleset));
  EXPECT_EQ(request.briefing->board, Board(9));
  EXPECT_EQ(request.positions, (std::vector<Key>{7, 8}));
  EXPECT_EQ(request.seconds, 0.25);

  const FarmReply sent{{{{7, {-35, true, {5, 6}}}}, 1.5}, {{1, 2, "toy", {"ready", "set"}}}};
  const FarmReply reply = FarmReply::unpack(sent.pack());
  EXPECT_EQ(reply.harvest.entries, sent.harvest.entries);
  EXPECT_EQ(reply.harvest.seconds, 1.5);
  EXPECT_EQ(reply.engine.value().messages, sent.engine->messages);
  EXPECT_NO_THROW(reply.engine->check_same_as(*sent.engine));
}

}  // namespace
}  // namespace jouseki::scoring
