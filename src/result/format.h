// What the writer and the reader of a result file agree on. docs/result-format.md describes it.
#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace jouseki::result {

inline constexpr int kResultFormat = 1;
inline constexpr const char* kResultName = "result.h5";
inline constexpr const char* kRatingsName = "ratings.csv.gz";  // beside it, after `rate`

// HDF5 keeps no checksum of text attributes, so the attribute text_checksum covers these.
inline constexpr std::array kCheckedTexts = {"rule", "jouseki_version", "point_numbering",
                                             "selection", "engine"};

inline std::string positions_name(int moves) { return "/positions/" + std::to_string(moves); }
inline std::string rows_name(int moves) { return "/rows/" + std::to_string(moves); }
inline std::string scores_name(int moves) { return "/scores/" + std::to_string(moves); }
inline std::string prefix_stones_name(int moves) {
  return "/prefixes/" + std::to_string(moves) + "/stones";
}
inline std::string prefix_counts_name(int moves) {
  return "/prefixes/" + std::to_string(moves) + "/count";
}

namespace hdf5 {
class File;
}

// The checksum of those of kCheckedTexts that the file has.
std::int64_t text_checksum(const hdf5::File& file);

}  // namespace jouseki::result
