// The reader of each format. Each throws InputError where the rest of its file cannot be read.
#pragma once

#include <filesystem>

#include "import/receiver.h"
#include "io/input_file.h"
#include "jouseki/error.h"

namespace jouseki::importing {

// A real tree forks at most once for each point of the board.
inline constexpr std::size_t kDeepestNesting = 10'000;

using Reader = void(io::InputFile&, const ReadOptions&, Receiver&, ErrorLog&);
Reader read_renlib, read_sgf, read_rif, read_psq, read_list, read_table;
// Messages call the file `name`.
void read_result(const std::filesystem::path& path, const std::string& name, Board board,
                 Receiver& receiver, ErrorLog& errors);

// Where the first game starts in the start of a text, or npos.
std::size_t find_sgf_game(std::string_view text);
// The same in a text in lower case.
std::size_t find_psq_game(std::string_view text);

}  // namespace jouseki::importing
