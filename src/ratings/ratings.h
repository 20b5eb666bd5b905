// Ratings: a CSV file, plain or gzip, that scores positions for Black.
//
// A margin turns each score into an outcome, and only outcomes are kept. Rows may be in any
// orientation or move order, because they are filed under their keys.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "jouseki/position.h"

namespace jouseki::ratings {

enum class Outcome : std::int8_t { white_wins = -1, even = 0, black_wins = 1 };

// A variant is even when its score is at most this far from zero.
inline constexpr int kDefaultMargin = 100;

class Ratings {
 public:
  struct Entry {
    Key key;
    Outcome outcome;
    std::uint32_t line = 0;  // in the file
  };

  // Reads the columns `moves` and `score`; "-" is standard input. Throws InputError for a negative
  // margin, a damaged file, or two rows that give one variant different outcomes.
  static Ratings read(const std::filesystem::path& path, Board board, int margin,
                      const std::string& encoding = "");

  // `name` is what messages call them. Throws InputError if two entries disagree.
  Ratings(std::string name, Board board, std::vector<Entry> entries);

  const std::string& name() const { return name_; }
  // One for each variant, ascending by key.
  std::span<const Entry> entries() const { return entries_; }
  std::optional<Outcome> find(Key key) const;
  // What the reader skipped and why, for the user. No line ends in a newline.
  const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  std::string name_;
  std::vector<Entry> entries_;
  std::vector<std::string> warnings_;
};

}  // namespace jouseki::ratings
