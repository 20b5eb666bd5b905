// One flipped bit in a stored result must end in the right answer or in an Error.
//
// It flips every bit at the start of the global heap, which HDF5 does not check, and a sample of
// the others. JOUSEKI_ALL_FLIPS=1 flips every bit of the first 8 kB.
#include <gtest/gtest.h>

#include <fstream>
#include <iostream>
#include <random>

#include "support/expect.h"
#include "verify/verify.h"

// HDF5 leaks what it has read of a header that then fails its checksum.
extern "C" const char* __lsan_default_suppressions() { return "leak:libhdf5"; }

namespace jouseki::verify {
namespace {

using namespace testing;
namespace fs = std::filesystem;

// All that a reader of the result would be told.
std::string answer_of(const fs::path& folder) {
  const result::Reader result(folder);
  std::string answer;
  for (const char* name : result::kCheckedTexts) answer += result.file().text(name).value_or("");
  for (const Ending& ending : result.rule().endings()) {
    std::vector<Point> points(result.variants(ending.moves()) * ending.moves());
    result.read_positions(ending.moves(), 0, points);
    answer.append(points.begin(), points.end());
  }
  return answer;
}

std::vector<std::size_t> bits_to_flip(const std::string& bytes) {
  const bool all = std::getenv("JOUSEKI_ALL_FLIPS") != nullptr;
  const std::size_t heap = bytes.find("GCOL");
  std::mt19937 random(2006);
  std::vector<std::size_t> bits;
  for (std::size_t bit = 0; bit < 8 * std::min<std::size_t>(bytes.size(), 8192); ++bit) {
    if (all || bit / 8 - heap < 32 || random() % 600 == 0) bits.push_back(bit);
  }
  return bits;
}

void flip_each(const char* stored, const char* file) {
  result::hdf5::skip_exit_handler();  // which would complain of those leaks
  const Scratch folder;
  fs::copy(fs::path(JOUSEKI_STORED) / stored, folder.path(), fs::copy_options::recursive);
  std::fstream stream(folder / file, std::ios::in | std::ios::out | std::ios::binary);
  const std::string bytes(std::istreambuf_iterator<char>(stream), {});
  const std::string right = answer_of(folder.path());
  int sound = 0;
  int reported = 0;
  for (const std::size_t bit : bits_to_flip(bytes)) {
    const auto offset = static_cast<std::streamoff>(bit / 8);
    stream.seekp(offset).put(static_cast<char>(bytes[offset] ^ 1 << bit % 8)).flush();
    StopFlag stop;
    cluster::Team team(stop, {.threads = 1, .use_mpi = false});
    bool passed = false;
    try {
      passed = lead_verification(team, {folder.path()}, run::Planner()).problems.empty();
      ASSERT_EQ(answer_of(folder.path()), right) << bit;
    } catch (const Error& error) {
      ASSERT_FALSE(passed) << bit << ": " << error.what();
    }
    ++(passed ? sound : reported);
    stream.seekp(offset).put(bytes[offset]).flush();
  }
  std::cout << file << " of " << stored << ": " << sound << " sound, " << reported << " reported\n";
  EXPECT_GT(reported, 100);
}

TEST(Flips, InAResultOfFormat1) { flip_each("format-1", "result.h5"); }
TEST(Flips, InAResultOfFormat2) { flip_each("format-2", "result.h5"); }
TEST(Flips, InAResultOfFormat3) { flip_each("format-3", "result.h5"); }
TEST(Flips, InASegment) { flip_each("format-2", "segments/positions-000000.h5"); }

}  // namespace
}  // namespace jouseki::verify
