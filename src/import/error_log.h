// What could not be read of one file, and why.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "board/cells.h"
#include "io/input_file.h"
#include "jouseki/error.h"

namespace jouseki::importing {

// What the user could say differently, to have it read.
struct Remedy {
  enum Kind {
    none,
    name_encoding,
    check_encoding,
    name_format,
    name_format_or_encoding,
    name_origin,
    choose_board,
    name_rule
  };
  Kind kind = none;
  int board_size = 0;
};

struct Warning {
  std::string text;  // It names the location and the cause, and does not end in a newline.
  Remedy remedy{};
};

using Warn = std::function<void(const Warning&)>;

// What a file has given may be wrong, as when it can be read in two ways. Other errors cost only
// the rest of their file, but this one ends the command.
class Ambiguous : public InputError {
 public:
  using InputError::InputError;
};
[[noreturn]] void refuse(const Warning& why);
// `what` is the garbled text that was needed, such as "a player's name".
[[noreturn]] void refuse_garbled(const io::InputFile& input, std::string_view what);

// Why a line of play was skipped.
enum class Cause { unreadable, off_board, repeated_point, other_board };
inline constexpr int kCauses = 4;

// What is wrong with one line of play. The reader adds the location.
struct Fault {
  Cause cause;
  std::string what;
  Remedy remedy{};
};

// In turns. It leaves room for a pass after each stone of a full board.
inline constexpr std::size_t kLongestGame = 2 * std::size_t{Board().points()};

// `point` is as the file gives it.
Fault off_board(Board board, const std::string& point);
Fault repeated(Board board, Cell cell);
Fault other_board(Board board, int columns, int rows);
Fault too_long();

struct ErrorLog {
  static constexpr std::size_t kMaxExamples = 3;

  struct Tally {
    void add(Warning warning) {
      if (++count <= kMaxExamples) examples.push_back(std::move(warning));
    }

    std::uint64_t count = 0;
    std::vector<Warning> examples;
  };

  void skip(Cause cause, Warning warning) {
    skipped[static_cast<int>(cause)].add(std::move(warning));
  }
  void skip(const std::string& location, const Fault& fault) {
    skip(fault.cause, {location + ": " + fault.what, fault.remedy});
  }
  void query(const std::string& location, const std::string& what) {
    queried.add({location + ": " + what});
  }
  const Tally& skipped_for(Cause cause) const { return skipped[static_cast<int>(cause)]; }
  // Those of which nothing counts.
  std::uint64_t skipped_lines() const;

  std::array<Tally, kCauses> skipped;  // lines of play
  // How many of those had a whole opening before their fault, and so count as read.
  std::uint64_t partly_read = 0;
  Tally queried;  // Places that are not as the format has them, but cost no line.
  // Why the rest of the file could not be read, if so. What came before it counts.
  std::optional<Warning> damage;
};

}  // namespace jouseki::importing
