// What the writer and the reader of a result file agree on. docs/result-format.md describes it.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>
#include <limits>
#include <string>
#include <string_view>

#include "base/bytes.h"
#include "base/text.h"
#include "jouseki/error.h"
#include "result/checksum.h"
#include "result/hdf5.h"

namespace jouseki::result {

inline constexpr int kOneFileFormat = 1;
inline constexpr int kSplitFormat = 3;
inline constexpr const char* kResultName = "result.h5";
inline constexpr const char* kRatingsName = "ratings.csv.gz";  // beside it, after `rate`
inline constexpr const char* kSegmentsName = "segments";       // beside it, if it is split
// What else a run keeps beside its result.
inline constexpr std::string_view kPlanName = "jouseki-plan.txt";
inline constexpr std::string_view kJobsName = "jouseki-jobs";
inline constexpr std::string_view kVerifiedName = "jouseki-verified";
inline constexpr std::string_view kShardsName = "shards";
inline constexpr std::string_view kLockName = "jouseki-lock";
// The variants that a run of `rate` is for, unless that is all of its rule's.
inline constexpr std::string_view kSelectionName = "jouseki-selection";
// Which engine a run of `rate` began with.
inline constexpr std::string_view kEngineRecordName = "jouseki-engine.txt";

// The root attributes in which a run that scored names its engine and its effort.
inline constexpr const char* kEngineAttribute = "engine";
inline constexpr const char* kNodesAttribute = "engine_nodes";
inline constexpr const char* kMillisecondsAttribute = "engine_turn_ms";

// In /scores of an export, for a variant that has none.
inline constexpr std::int32_t kNoScore = std::numeric_limits<std::int32_t>::min();

// HDF5 cannot index more than this many chunks in one dataset.
inline constexpr std::uint64_t kMaxChunks = (std::uint64_t{1} << 32) - 1;

// A result, segment or shard that cannot be trusted.
class DamagedFile : public Error {
 public:
  using Error::Error;
  DamagedFile(const std::filesystem::path& file, const std::string& how)
      : Error(printable(file.string()) + " " + how) {}
};

// HDF5 keeps no checksum of text attributes, so the attribute text_checksum covers these.
inline constexpr std::array kCheckedTexts = {"rule", "jouseki_version", "point_numbering",
                                             "selection", "engine"};

inline constexpr const char* kTallyName = "/tally";
inline std::string positions_name(int moves) { return "/positions/" + std::to_string(moves); }
inline std::string rows_name(int moves) { return "/rows/" + std::to_string(moves); }
inline std::string scores_name(int moves) { return "/scores/" + std::to_string(moves); }
inline std::string verdicts_name(int moves) { return "/verdicts/" + std::to_string(moves); }
inline std::string nodes_name(int moves) { return "/effort_nodes/" + std::to_string(moves); }
inline std::string milliseconds_name(int moves) { return "/effort_ms/" + std::to_string(moves); }
inline std::string prefix_stones_name(int moves) {
  return "/prefixes/" + std::to_string(moves) + "/stones";
}
inline std::string prefix_counts_name(int moves) {
  return "/prefixes/" + std::to_string(moves) + "/count";
}

// From the rows of /counts. 0 if there is no ending of that many moves.
inline std::uint64_t variants_in(const std::vector<hdf5::CountRow>& counts, int moves) {
  const auto row = std::ranges::find(counts, std::uint64_t(moves), &hdf5::CountRow::moves);
  return row == counts.end() ? 0 : row->variants;
}

// The checksum of kCheckedTexts. `text_of` takes a name, and gives "" for a text that is absent.
template <class TextOf>
std::int64_t text_checksum(const TextOf& text_of) {
  std::uint64_t sum = 0;
  for (const char* name : kCheckedTexts) sum = crc64(text_of(name) + '\n', sum);
  return static_cast<std::int64_t>(sum);
}

// HDF5 renews its own checksums when a program changes a dataset. So /tally has this one of its
// cells, in the attribute "checksum".
inline std::int64_t tally_checksum(std::span<const std::uint64_t> cells) {
  return static_cast<std::int64_t>(crc64(bytes_of(cells)));
}

}  // namespace jouseki::result
