#include "jouseki/result.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <fstream>

#include "result/encode/band_encoder.h"
#include "result/reader.h"
#include "result/writer.h"
#include "support/expect.h"
#include "support/plain.h"
#include "support/random.h"

namespace jouseki::result {
namespace {

using namespace testing;

std::vector<Bytes> unpacked(const std::vector<Bytes>& chunks, std::uint64_t chunk_rows) {
  std::vector<Bytes> columns(chunks.size(), Bytes(chunk_rows));
  for (std::size_t i = 0; i < chunks.size(); ++i) RC_ASSERT(unpack_chunk(chunks[i], columns[i]));
  return columns;
}

RC_GTEST_PROP(BandEncoder, StoresWhatThePlainEncoderStoresOnEveryInstructionSet, ()) {
  const Ending ending = random_ending(~std::uint64_t{0});
  const rows::RowIndex index(ending, random_int(0, ending.moves() - 1));
  const std::uint64_t chunk_rows = random_int(1, 1 << random_int(0, 18));
  const std::uint64_t first = random_below(index.rows()) / chunk_rows * chunk_rows;
  const std::uint64_t last = std::min(index.rows(), first + random_int(1, 4) * chunk_rows);
  const auto expected = unpacked(encode_bands_plainly(index, first, last, chunk_rows), chunk_rows);
  for (const Isa isa : available_isas()) {
    const bool same =
        unpacked(encode_bands(index, first, last, chunk_rows, isa), chunk_rows) == expected;
    RC_ASSERT(same);
  }
}

TEST(Chunk, FailsItsChecksumWhicheverBitIsFlipped) {
  const rows::RowIndex index(Ending({1, 3, 5, 7}));
  Bytes chunk = encode_bands(index, 0, index.rows(), index.rows()).back();
  ASSERT_TRUE(chunk_is_intact(chunk));
  for (std::size_t bit = 0; bit < 8 * chunk.size(); ++bit) {
    chunk[bit / 8] ^= 1 << bit % 8;
    ASSERT_FALSE(chunk_is_intact(chunk)) << bit;
    chunk[bit / 8] ^= 1 << bit % 8;
  }
}

// HDF5's own filters read the chunks here, so this also checks them against zlib.
RC_GTEST_PROP(ResultFile, GivesBackTheRowsAndPrefixesThatWereWritten, ()) {
  const Scratch folder;
  const Rule rule(random_ending(2'000'000));
  const rows::RowIndex index(rule.endings()[0]);
  const int moves = rule.moves();
  std::vector<Point> points(index.rows() * moves);
  index.read(0, points);

  Writer writer(folder / "result.h5", rule, {{std::uint64_t(moves), index.rows()}},
                random_int(1000, 50'000));
  const rows::PrefixTable table = rows::count_prefixes(index.ending(), random_int(0, moves - 1));
  writer.write_prefixes(index.ending(), table);
  const std::uint64_t chunk_rows = writer.chunk_rows(moves);
  if (random_int(0, 3) == 0) {
    writer.write_positions(moves, 0, points);
  } else {
    int i = 0;
    for (const Bytes& chunk : encode_bands(index, 0, index.rows(), chunk_rows)) {
      writer.write_chunk(moves, i / moves * chunk_rows, i % moves, chunk);
      ++i;
    }
  }
  RC_ASSERT(!exists(folder / "result.h5"));
  writer.finish();

  const Reader reader(folder.path());
  RC_ASSERT(reader.rule() == rule);
  const StoredPrefixes prefixes = reader.prefixes(moves);
  RC_ASSERT(prefixes.counts == table.counts);
  RC_ASSERT(Position(rule.board(), std::span(prefixes.stones).last(table.depth)) ==
            Position::from_key(table.prefixes.back(), rule.board()));
  std::vector<Point> stored(points.size());
  reader.file()
      .dataset("/positions/" + std::to_string(moves))
      .read(hdf5::Type::uint8, 0, index.rows(), stored.data());
  RC_ASSERT(stored == points);

  const std::uint64_t row = random_int(0, static_cast<int>(index.rows()) - 1);
  RC_ASSERT(Result(folder.path()).positions(moves, row, row + 1) == index.at({&row, 1}));
}

TEST(ResultFile, LeavesNothingBehindUnlessFinished) {
  const Scratch folder;
  { const Writer writer(folder / "result.h5", Rule::parse("1,3"), {{2, 2}}); }
  EXPECT_TRUE(is_empty(folder.path()));
}

TEST(ResultFile, RefusesRowsThatItDoesNotHave) {
  const Scratch folder;
  Writer(folder / "result.h5", Rule::parse("1,3"), {{2, 2}}).finish();
  const Result result(folder.path());
  EXPECT_EQ(result.variants(2), 2U);
  EXPECT_FALSE(result.has_positions());
  EXPECT_NE(error_of([&] { result.positions(2, 0, 1); }).find("only counted"), std::string::npos);
  EXPECT_THROW(result.positions(2, 1, 3), InputError);
}

TEST(ResultFile, TellsAForeignFileFromADamagedResult) {
  const Scratch folder;
  EXPECT_THROW(Result(folder / "nothing"), InputError);
  EXPECT_THROW(Result(folder.path()), InputError);
  std::ofstream(folder / "notes.txt") << "h8";
  EXPECT_THROW(Result(folder / "notes.txt"), InputError);
  std::ofstream(folder / "result.h5") << "h8";
  EXPECT_NE(error_of<Error>([&] { Result(folder.path()).rule(); }).find("cannot read"),
            std::string::npos);
}

}  // namespace
}  // namespace jouseki::result
