// Yixin and Rapfi databases.
#include <lz4frame.h>

#include <random>

#include "import/read.h"

namespace jouseki::importing {
namespace {

std::string little_endian(std::size_t number, int size) {
  std::string bytes;
  for (int i = 0; i < size; ++i) bytes += static_cast<char>(number >> (8 * i));
  return bytes;
}

std::string database(const Lines& keys) {
  std::string bytes = little_endian(keys.size(), 4);
  for (const std::string& key : keys) {
    bytes += little_endian(key.size(), 2) + key;
    if (!key.empty()) bytes += little_endian(1, 2) + "w";
  }
  return bytes;
}

std::string in_lz4(const std::string& bytes) {
  std::string frame(LZ4F_compressFrameBound(bytes.size(), nullptr), 0);
  frame.resize(LZ4F_compressFrame(frame.data(), frame.size(), bytes.data(), bytes.size(), nullptr));
  return frame;
}

constexpr const char* kSosei = "\x02\x0F\x0F\x07\x07\x09\x05\x07\x06";
constexpr const char* kMeigetsu = "\x01\x0F\x0F\x07\x07\x06\x09\x08\x06";

TEST(Database, GivesBlacksStonesAndThenWhites) {
  const std::string bytes = database({"\0\0\0"s, kSosei, "", kMeigetsu});
  for (const Read& result : {read(bytes, "a.db"), read(in_lz4(bytes))}) {
    EXPECT_EQ(result.of_three, both());
    EXPECT_EQ(result.warnings, Lines());
    EXPECT_EQ(result.reading.lines, 2);
  }
}

TEST(Database, APositionGivesNoneThatLeadsToIt) {
  EXPECT_EQ(read(database({kSosei + "\x01\x01"s}), "a.db").of_three, Variants());
}

TEST(Database, APassTakesATurn) {
  EXPECT_EQ(read(database({kSosei + "\xFF\xFF"s}), "a.db").of_three, variants({"h8 h9 j10"}));
}

TEST(Database, IsNoOldLibraryThoughItsCountStartsLikeOne) {
  EXPECT_EQ(read(database(Lines(0x78, kSosei)), "a.db").reading.lines, 0x78);
}

TEST(Database, ABadRecordCostsOnlyItself) {
  const Read result = read(database({kSosei, "\x02\x14\x14", "\x02\x0F\x0F\x0F\x01",
                                     "\x02\x0F\x0F\x07\x07\x07\x07", kMeigetsu}),
                           "a.db");
  EXPECT_EQ(result.of_three, both());
  EXPECT_EQ(result.warnings, Lines({"a.db, byte 28: the point 15,1 is off the 15x15 board",
                                    "a.db, byte 38: h8 is played twice",
                                    "a.db, byte 20: the game is on a 20x20 board, not 15x15"}));
}

TEST(Database, ThatIsCutAnywhereOrGoesOnSaysSo) {
  const std::string plain = database({kSosei, kMeigetsu});
  for (const std::string& whole : {plain, in_lz4(plain)}) {
    for (std::size_t size = 1; size < whole.size(); ++size) {
      EXPECT_TRUE(read(whole.substr(0, size), "a.db").reading.errors.damage) << size;
    }
  }
  EXPECT_TRUE(read(plain + "and more bytes", "a.db").reading.errors.damage);
  EXPECT_THROW(read(in_lz4(plain) + "and more bytes", "a.db"), Ambiguous);
  EXPECT_EQ(read("SQLite format 3\0"s + std::string(50'000, 'x'), "a.db").warnings,
            Lines{"a.db, byte 6: this is no record of a Yixin or Rapfi database"});
}

TEST(Database, SurvivesTheEdgesOfItsBuffers) {
  Lines keys(100'000, kSosei);
  std::mt19937 random(2006);
  for (std::string& key : keys) key[5] = static_cast<char>(8 + random() % 7);
  const Read result = read(in_lz4(database(keys)));
  EXPECT_EQ(result.reading.lines, keys.size());
  EXPECT_EQ(result.warnings, Lines());
}

}  // namespace
}  // namespace jouseki::importing
