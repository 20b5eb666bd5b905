// The check of consecutive rows of positions. Stretches can be checked apart, and then joined.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "base/bytes.h"
#include "base/stop.h"
#include "result/reader.h"
#include "rows/row_index.h"
#include "verify/thinning.h"

namespace jouseki::verify {

struct Stretch {
  static constexpr std::size_t kMaxProblems = 20;

  int moves = 0;
  std::uint64_t first_row = 0;
  bool ends_known = false;  // It is false if rows could not be read, or were not looked at.
  Ranks first{};
  Ranks last{};
  std::vector<std::string> problems{};
  std::uint64_t digest = 0;  // A task of a Recount reports only this.

  // If this one does not ascend from the one before it.
  std::optional<std::string> problem_after(const Stretch& before) const;
  // Adds the stretch that follows this one, and checks that the rows ascend between them.
  void extend(const Stretch& next);

  Bytes pack() const;
  static Stretch unpack(ByteView bytes);
};

// By the tasks that found them.
using Stretches = std::map<std::uint64_t, Stretch>;

// Two jobs may have done the same task. If either found a problem, that counts.
void add_stretch(std::uint64_t task, Stretch stretch, Stretches& stretches);

class StretchCheck {
 public:
  StretchCheck(const result::Reader& result, const Ending& ending);

  // The rows that are read together. Stretches start at multiples of it.
  std::uint64_t band_rows() const { return band_rows_; }

  // On all threads. If `quick`, it tests only checksums.
  Stretch check(std::uint64_t first, std::uint64_t last, bool quick, const StopFlag& stop) const;

 private:
  struct Band;

  void load(std::uint64_t first, std::uint64_t rows, Band& band) const;
  void test_checksums(std::uint64_t first) const;
  std::optional<RowFault> first_fault(Band& band, std::uint64_t rows) const;
  Stretch check_band(std::uint64_t first, std::uint64_t rows, bool quick, Band& band) const;
  void check_filing(const Columns& columns, std::uint64_t rows, Stretch& stretch) const;
  void check_row_numbers(const Columns& columns, std::uint64_t rows, Stretch& stretch) const;

  const result::Reader& result_;
  int moves_;
  RowCheck row_check_;
  Thinning thinning_;
  std::uint64_t band_rows_;
  result::StoredPrefixes prefixes_;
  std::vector<std::uint64_t> prefix_ends_;  // the row after each prefix's last
  std::optional<rows::RowIndex> index_;     // for a subset
};

}  // namespace jouseki::verify
