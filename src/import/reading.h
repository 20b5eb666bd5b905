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

// Damage is reported in the result, not thrown. Only read_files() has a reader for HDF5.
Reading read_games(io::InputFile& input, const ReadOptions& options, const VisitPosition& visit,
                   const std::function<void(const ReadContext&)>& read_hdf5 = {});

// Reads files, folders with all that is in them, and "-" for standard input. Throws InputError for
// a path that does not exist.
std::vector<Reading> read_files(const std::vector<std::string>& paths, const ReadOptions& options,
                                const VisitPosition& visit);

}  // namespace jouseki::importing
