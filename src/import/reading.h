// Reading a player's files: the positions that their lines pass through, in any format.
//
// A move in a file is either counted or reported. A fault in one game or branch costs only that
// game or branch.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "import/receiver.h"
#include "io/input_file.h"

namespace jouseki::importing {

struct ReadContext;

// What came of reading one file.
struct Reading : Received {
  std::filesystem::path path;
  std::string name;  // for messages
  ErrorLog errors;

  // For the user: what was skipped and why.
  std::vector<Warning> warnings() const;
};

// Damage is reported in the result, and only Ambiguous is thrown. HDF5 needs one of the two
// functions below.
Reading read_games(io::InputFile& input, const ReadOptions& options, const VisitPosition& visit,
                   const std::function<void(const ReadContext&)>& read_hdf5 = {});

// Takes an input from which nothing was read yet, and the path that it was opened by.
Reading read_open_file(io::InputFile& input, const std::filesystem::path& path,
                       const ReadOptions& options, const VisitPosition& visit);
// Reads files, folders with all that is in them, and "-" for standard input. Throws InputError for
// a path that does not exist.
std::vector<Reading> read_files(const std::vector<std::string>& paths, const ReadOptions& options,
                                const VisitPosition& visit);

// Each takes about 400 bytes.
inline constexpr std::size_t kMostRecordedGames = 2'000'000;

// The games of such files, in their order. Passes on the warnings, and throws InputError if there
// is no game, or if no file names the player that the options ask for.
std::vector<RecordedGame> read_recorded_games(const std::vector<std::string>& paths,
                                              ReadOptions options, const Warn& warn);
// The same for one input, which may have at most so many games.
std::vector<RecordedGame> read_recorded_games(io::InputFile& input, std::size_t most,
                                              ReadOptions options, const Warn& warn);

// Passes on their warnings, and throws InputError if nothing in any of them was understood. A line
// that breaks off counts if it has `least_stones`.
void report_readings(const std::vector<Reading>& readings, int least_stones, const Warn& warn);

}  // namespace jouseki::importing
