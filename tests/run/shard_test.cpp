#include "run/checkpoint/shard.h"

#include <gtest/gtest.h>

#include <fstream>

#include "result/format.h"
#include "run/checkpoint/fields.h"
#include "run/checkpoint/lock.h"
#include "support/expect.h"

namespace jouseki::run {
namespace {

using namespace testing;

void write_shard(const ShardId& id, const std::vector<Bytes>& records) {
  ShardWriter shard(id, false);
  for (const Bytes& record : records) shard.add(record);
  shard.publish(42);
}

std::string damage_of(const ShardId& id) {
  return error_of<result::DamagedFile>([&] { ShardReader(id).check(); });
}

TEST(Shard, GivesBackRecordsOfAnySize) {
  const Scratch folder;
  const ShardId id{folder / "a.shard", 1};
  const std::vector<Bytes> records = {Bytes(1, 7), Bytes(200'000, 8), Bytes(900'000, 9),
                                      Bytes(3, 1)};
  write_shard(id, records);
  ShardReader shard(id);
  EXPECT_EQ(shard.variants(), 42U);
  for (const Bytes& record : records) {
    const ByteView read = shard.next();
    EXPECT_EQ(Bytes(read.begin(), read.end()), record);
  }
  EXPECT_NO_THROW(shard.finish());
}

TEST(Shard, IsRejectedWhicheverBitIsFlippedAndWhereverItIsCut) {
  const Scratch folder;
  const ShardId id{folder / "a.shard", 1};
  write_shard(id, {{1, 2, 3}, {4, 5}});
  std::ifstream file(id.path);
  const std::string sound(std::istreambuf_iterator<char>(file), {});
  const auto read_all = [&](const std::string& bytes) {
    std::filesystem::remove(id.path);
    std::ofstream(id.path) << bytes;
    ShardReader shard(id);
    shard.next();
    shard.next();
    shard.finish();
  };
  EXPECT_NO_THROW(read_all(sound));
  for (std::size_t bit = 0; bit < 8 * sound.size(); ++bit) {
    std::string flipped = sound;
    flipped[bit / 8] ^= static_cast<char>(1 << bit % 8);
    EXPECT_THROW(read_all(flipped), result::DamagedFile) << bit;
    if (bit % 8 != 0) continue;
    EXPECT_THROW(read_all(sound.substr(0, bit / 8)), result::DamagedFile) << bit;
  }
}

TEST(Shard, KnowsItsRunAndItsTask) {
  const Scratch folder;
  write_shard({folder / "a.shard", 1}, {{1}});
  EXPECT_TRUE(damage_of({folder / "a.shard", 2}).ends_with("is from another run"));
  std::filesystem::rename(folder / "a.shard", folder / "b.shard");
  EXPECT_TRUE(damage_of({folder / "b.shard", 1}).ends_with("is from another task"));
  EXPECT_TRUE(damage_of({folder / "a.shard", 1}).ends_with("is missing"));
}

TEST(Fields, SurviveAnEditorButNotAChange) {
  Fields fields;
  fields.set("rule", "(1,3): x");
  fields.set("tasks", 32);
  std::string text = fields.to_string();
  const Scratch folder;
  std::ofstream(folder / "plan") << "\xEF\xBB\xBF\r\n" + text;
  EXPECT_EQ(Fields::read(folder / "plan")->to_string(), fields.to_string());
  text[text.find("32")] = '4';
  EXPECT_FALSE(Fields::parse(text));
}

TEST(RunLock, AdmitsJobsOnlyToDifferentTasks) {
  const Scratch folder;
  RunLock first(folder / "lock");
  EXPECT_FALSE(RunLock::in_use(folder / "lock"));
  {
    RunLock second(folder / "lock");
    EXPECT_TRUE(second.enter() && second.take_tasks(0, 4));
    EXPECT_TRUE(RunLock::in_use(folder / "lock"));
    EXPECT_FALSE(first.take_tasks(3, 8));
    EXPECT_TRUE(first.enter() && first.take_tasks(4, 8));
    EXPECT_FALSE(first.leave_last());
  }
  EXPECT_TRUE(first.leave_last());
}

}  // namespace
}  // namespace jouseki::run
