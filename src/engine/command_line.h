// A command that someone typed as one string, made ready to run without a shell.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace jouseki::engine {

// Splits at spaces. Quotes and backslashes keep a word together as in a POSIX shell, and nothing
// else is special. Throws InputError for an open quote, or if there is no word.
std::vector<std::string> split_command(std::string_view text);

// The command in a normal form that names its program by an absolute path, so that it means the
// same in any folder and with any PATH. Throws InputError if there is no such program to run.
std::string resolve_command(const std::string& text);

}  // namespace jouseki::engine
