// Moves as pairs of numbers, such as "0,0, 0,1, 2,2" or "7,7 7,6 9,5".
//
// Opening lists count them from the centre, and the Gomocup protocol from 0 at the top left. Many
// lines are sound either way, and then give different variants. Unless the format is named, pairs
// are read as offsets from the centre, and the file as a whole must show that this was right.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "import/error_log.h"
#include "import/format.h"
#include "import/receiver.h"
#include "io/input_file.h"

namespace jouseki::importing {

// The pairs of one file.
class PairReader {
 public:
  PairReader(const io::InputFile& input, const ReadOptions& options);

  // Adds the moves of an ASCII text with no letters to those of a game so far.
  std::optional<Fault> parse(std::string_view text, std::vector<Cell>& moves);
  bool counts_from_corner() const { return origin_ == Format::xy; }
  // Throws Ambiguous unless the pairs of the whole file can be meant only as they were read.
  void check_origin() const;

 private:
  void weigh(std::string_view text, const std::vector<Offset>& pairs, bool sound, bool starts_game);

  const io::InputFile& input_;
  Board board_;
  bool single_moves_count_;
  std::optional<Format> origin_;  // xy or offset, if it was named

  bool starts_at_zero_ = false;  // the current game
  std::string doubt_;            // about the first game that could be counted from the corner
  bool only_offsets_ = false;    // Some sound line has a negative number.
  bool only_corner_ = false;     // Some game is too far out to be offsets.
};

// Whether the text is two pairs, or starts with three, that are on the largest board either way.
bool holds_pairs(std::string_view text);

}  // namespace jouseki::importing
