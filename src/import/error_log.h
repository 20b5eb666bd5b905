// What could not be read of one file, and why.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "board/cells.h"

namespace jouseki::importing {

// What the user could say differently, to have it read.
struct Remedy {
  enum Kind { none, name_encoding, choose_board, name_rule } kind = none;
  int board_size = 0;
};

struct Warning {
  std::string text;  // It names the location and the cause, and does not end in a newline.
  Remedy remedy{};
};

// Why a line of play was skipped.
enum class Cause { unreadable, off_board, repeated_point, other_board };
inline constexpr int kCauses = 4;

// What is wrong with one line of play. The reader adds the location.
struct Fault {
  Cause cause;
  std::string what;
  Remedy remedy{};
};

// `point` is as the file gives it.
Fault off_board(Board board, const std::string& point);
Fault repeated(Board board, Cell cell);
Fault other_board(Board board, int columns, int rows);

struct ErrorLog {
  static constexpr std::size_t kMaxExamples = 3;

  struct Skipped {
    std::uint64_t lines = 0;
    std::vector<Warning> examples;
  };

  void skip(Cause cause, Warning warning);
  void skip(const std::string& location, const Fault& fault) {
    skip(fault.cause, {location + ": " + fault.what, fault.remedy});
  }
  const Skipped& skipped_for(Cause cause) const { return skipped[static_cast<int>(cause)]; }
  std::uint64_t skipped_lines() const;

  std::array<Skipped, kCauses> skipped;
  // Why the file may not mean what it was read as, if so.
  std::optional<Warning> doubt;
  // Why the rest of the file could not be read, if so. What came before it counts.
  std::optional<Warning> damage;
};

}  // namespace jouseki::importing
