// The reader of each format. Each throws InputError where the rest of its file cannot be read.
#pragma once

#include <filesystem>

#include "import/receiver.h"
#include "io/input_file.h"
#include "jouseki/error.h"

namespace jouseki::importing {

// A real tree forks at most once for each point of the board.
inline constexpr std::size_t kDeepestNesting = 10'000;

// What every reader works with.
struct ReadContext {
  io::InputFile& input;
  const ReadOptions& options;
  Receiver& receiver;
  ErrorLog& errors;
};

using Reader = void(const ReadContext&);
Reader read_renlib, read_sgf, read_rif, read_psq, read_list, read_table;
// HDF5 is not read in order, so this takes the path of the input, or of a copy.
void read_result(const ReadContext& context, const std::filesystem::path& path);

// Where the first game starts in the start of a text, or npos.
std::size_t find_sgf_game(std::string_view text);
// The same in a text in lower case.
std::size_t find_psq_game(std::string_view text);

}  // namespace jouseki::importing
