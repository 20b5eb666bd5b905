#include "scoring/run_batches.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <fstream>
#include <random>

#include "base/folder.h"
#include "base/typed_error.h"
#include "support/expect.h"
#include "support/random.h"

namespace jouseki::scoring {
namespace {

using scores::Entry;
using testing::random_int;

struct Folder {
  Folder() { make_folder(open().shards().files().folder); }
  RunBatches open(std::uint64_t fingerprint = 7) const {
    return {run::RunFolder(scratch.path()), fingerprint, 4};
  }

  testing::Scratch scratch;
};

// The effort changes at about every `run`-th entry.
std::vector<Entry> random_entries(int size, int run) {
  std::mt19937_64 random(random_int(0, 1'000'000));
  std::vector<Entry> entries;
  scores::Effort effort;
  for (; size > 0; --size) {
    if (random() % run == 0) effort = {random() % 3 * scores::Effort::kMaxNodes / 2, random() % 3};
    entries.push_back({random(), {static_cast<std::int32_t>(random()), random() % 2 == 0, effort}});
  }
  return entries;
}

// In pieces of so many entries.
void add(RunBatches store, std::uint64_t batch, std::span<const Entry> entries,
         std::size_t piece = 7) {
  store.add(batch, [&] {
    const auto some = entries.first(std::min(piece, entries.size()));
    entries = entries.subspan(some.size());
    return std::vector(some.begin(), some.end());
  });
}

std::vector<Entry> read(const RunBatches& store, std::uint64_t batch) {
  std::vector<Entry> all;
  store.read(batch, [&](auto some) { all.insert(all.end(), some.begin(), some.end()); });
  return all;
}

bool is_damaged(const RunBatches& store, std::uint64_t batch) {
  try {
    read(store, batch);
    return false;
  } catch (const TypedError<run::DamagedTask, Error>& damage) {
    return damage.task == batch;
  }
}

RC_GTEST_PROP(RunBatches, GivesALaterJobEveryScoreWhole, ()) {
  const Folder folder;
  const bool large = random_int(0, 19) == 0;
  const auto entries = large ? random_entries(20'000, 1'000'000)
                             : random_entries(random_int(0, 50), random_int(1, 20));
  add(folder.open(), 2, entries, large ? entries.size() : random_int(1, 30));
  RC_ASSERT(read(folder.open(), 2) == entries);
}

RC_GTEST_PROP(RunBatches, NoticesAnyFlippedBit, ()) {
  const Folder folder;
  const RunBatches store = folder.open();
  add(folder.open(), 1, random_entries(random_int(1, 9), 3));
  const auto path = store.shards().files().path(1);
  const auto at = static_cast<std::streamoff>(testing::random_below(file_size(path)));
  std::fstream file(path);
  const int byte = file.seekg(at).get();
  file.seekp(at).put(static_cast<char>(byte ^ 1 << random_int(0, 7))).flush();
  RC_ASSERT(is_damaged(store, 1));
}

TEST(RunBatches, RefusesABatchThatIsMissingOrAnotherStores) {
  const Folder folder;
  add(folder.open(), 0, std::vector<Entry>{{1, {35}}});
  EXPECT_FALSE(is_damaged(folder.open(), 0));
  EXPECT_TRUE(is_damaged(folder.open(8), 0));
  EXPECT_TRUE(is_damaged(folder.open(), 1));
}

TEST(RunBatches, AdmitsOnlyItsFirstEngine) {
  const Folder folder;
  EXPECT_EQ(folder.open().engine(), std::nullopt);
  folder.open().admit({1, 2, "name=\"first\""});
  folder.open().admit({1, 2, "name=\"first\""});
  EXPECT_THAT(testing::error_of([&] {
                folder.open().admit({1, 3, "name=\"first\""});
              }),
              ::testing::HasSubstr("has another script, configuration or model"));
  EXPECT_EQ(folder.open().engine().value().files_checksum, 2U);
}

}  // namespace
}  // namespace jouseki::scoring
