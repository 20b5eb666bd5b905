#include "engine/command_line.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <sstream>
#include <utility>

#include "base/file.h"
#include "base/text.h"

namespace jouseki::engine {
namespace {

namespace fs = std::filesystem;

// The errno that running the file would give, or 0.
int exec_error(const fs::path& file) {
  std::error_code unknown;
  if (fs::is_directory(file, unknown)) return EISDIR;
  return ::access(file.c_str(), X_OK) == 0 ? 0 : errno;
}

// The file keeps its own name, since a program can depend on the link that it is called by.
fs::path anchored(const fs::path& file) {
  if (file.is_absolute()) return file;
  return fs::canonical(fs::absolute(file).parent_path()) / file.filename();
}

fs::path search_path(const std::string& name) {
  const char* path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "/usr/bin:/bin");
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (exec_error(fs::path(folder) / name) == 0) return fs::path(folder) / name;
  }
  const bool here = ::access(name.c_str(), F_OK) == 0;
  throw InputError(fmt::format("there is no program {} on PATH; give its path{}", quote(name),
                               here ? ", " + quote("./" + name) : ""));
}

fs::path find_program(std::string name) {
  if (name.find('/') == name.npos) return anchored(search_path(name));
  // The user's shell leaves this alone inside the quotes around a command.
  if (const char* home = std::getenv("HOME"); home != nullptr && name.starts_with("~/")) {
    name.replace(0, 1, home);
  }
  if (const int error = exec_error(name)) throw InputError(file_failure("run", name, error));
  return anchored(name);
}

bool escapes(char open_quote, char next) {
  if (open_quote == 0) return true;
  return open_quote == '"' && std::string_view("\"\\$`").find(next) != std::string_view::npos;
}

}  // namespace

std::vector<std::string> split_command(std::string_view text) {
  std::vector<std::string> words;
  bool in_word = false;
  char open_quote = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char next = text[i];
    if (open_quote == 0 && std::string_view(" \t\r\n").find(next) != text.npos) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    if (next == '\\' && i + 1 < text.size() && escapes(open_quote, text[i + 1])) {
      words.back() += text[++i];
    } else if (open_quote == 0 && (next == '"' || next == '\'')) {
      open_quote = next;
    } else if (next == open_quote) {
      open_quote = 0;
    } else {
      words.back() += next;
    }
  }
  if (open_quote != 0) throw InputError("a quote is not closed in the command " + quote(text));
  if (words.empty()) throw InputError("the command is empty");
  return words;
}

std::string resolve_command(const std::string& text) {
  // A path with spaces in it needs no second pair of quotes.
  const std::vector<std::string> words = text.find('/') != text.npos && exec_error(text) == 0
                                             ? std::vector{text}
                                             : split_command(text);
  std::string command = shell_word(find_program(words[0]).string());
  for (std::size_t i = 1; i < words.size(); ++i) command += ' ' + shell_word(words[i]);
  return command;
}

}  // namespace jouseki::engine
