// Reading a result file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <vector>

#include "jouseki/rule.h"

namespace jouseki {

class ResultReader;

class Result {
 public:
  // Opens a finished run's folder, its result file, or an HDF5 export. Throws InputError if it is
  // none of these. This and every other function throws Error if the file is damaged. A split
  // result reads alike, and opens only if all its segments are there.
  explicit Result(const std::filesystem::path& run);

  const Rule& rule() const;

  // The variants that the file has for the ending of that many moves. 0 if there is no such ending.
  std::uint64_t variants(int moves) const;

  // False for a run that only counted.
  bool has_positions() const;

  // The positions in rows `first` to `last` - 1, with their moves in a legal order. Throws
  // InputError if the file does not have them.
  std::vector<Position> positions(int moves, std::uint64_t first, std::uint64_t last) const;

 private:
  std::shared_ptr<const ResultReader> reader_;
};

}  // namespace jouseki
