// Reading a player's files: the positions that their lines pass through, in any format.
//
// A file is told by its content first and its extension second. A fault in one game or branch
// costs only that game or branch, and is counted and reported.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "board/key.h"
#include "import/players.h"
#include "io/input_file.h"

namespace jouseki::importing {

// What a reader is asked for.
struct ReadOptions {
  Board board;
  // Called for each position that a line passes through, often more than once.
  std::function<void(const Stones& stones, int size)> reach;
  // Larger positions are checked, but not passed on.
  int max_stones = kMaxMoves;
  // If set, games that name their players count only when one is this player.
  PlayerFilter* player = nullptr;
};

// Why a line was skipped.
enum class Cause { unreadable, off_board, repeated_point, other_board };
inline constexpr int kCauses = 4;

// What came of reading one file.
struct Reading {
  static constexpr std::size_t kMaxExamples = 3;

  struct Skipped {
    std::uint64_t lines = 0;
    std::vector<std::string> examples;  // Each names the place and the cause.
  };

  std::filesystem::path path;
  std::string name;  // for messages
  // Such as "RenLib" or "SGF". Empty if the file is in no format that we know.
  std::string_view format;
  // Read to their ends: rows, games, or the leaves of a tree.
  std::uint64_t lines = 0;
  // Games that the player filter left out.
  std::uint64_t others_games = 0;
  std::array<Skipped, kCauses> skipped;
  // Why the rest of the file could not be read, if so. What came before it counts.
  std::string damage;
  // Why the file may not mean what it was read as, if so.
  std::string doubt;
  // Whether any game was read to its end. A library is one game.
  bool has_whole_game = false;

  std::uint64_t skipped_lines() const;
  // For the user: what was skipped and why. No line ends in a newline.
  std::vector<std::string> warnings() const;
};

// Reads any format but HDF5. Damage is reported in the result, not thrown.
Reading read_records(io::InputFile& input, const ReadOptions& options);

// Reads files, folders with all that is in them, and "-" for standard input. Throws InputError for
// a path that does not exist.
std::vector<Reading> read_files(const std::vector<std::string>& paths, const ReadOptions& options);

}  // namespace jouseki::importing
