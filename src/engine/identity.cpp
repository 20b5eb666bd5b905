#include "engine/identity.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <functional>
#include <iterator>
#include <sstream>

#include "base/text.h"
#include "base/typed_error.h"
#include "engine/process.h"
#include "engine/rapfi.h"
#include "result/checksum.h"

namespace jouseki::engine {
namespace {

namespace fs = std::filesystem;

// A file that cannot be read adds nothing. A program may be run without leave to read it.
std::uint64_t checksum_of(const fs::path& path, std::uint64_t before = 0) {
  std::ifstream file(path, std::ios::binary);
  std::vector<char> buffer(1 << 16);
  while (file.read(buffer.data(), std::ssize(buffer)).gcount() > 0) {
    before = result::crc64(std::string_view(buffer.data(), file.gcount()), before);
  }
  return before;
}

// A program, such as the argument of wine or python3, or a model or a configuration. Other
// arguments may name files that change, such as logs.
bool is_part_of_engine(const fs::path& file) {
  constexpr std::array kExtensions = {".exe", ".jar", ".js",   ".lua", ".pl",   ".py",   ".rb",
                                      ".sh",  ".bin", ".gz",   ".lz4", ".nnue", ".onnx", ".pt",
                                      ".pth", ".cfg", ".conf", ".ini", ".toml", ".yaml"};
  std::error_code unknown;
  return fs::is_regular_file(file, unknown) &&
         (std::ranges::count(kExtensions, fold(file.extension().string())) > 0 ||
          ::access(file.c_str(), X_OK) == 0);
}

// A word with a digit may be a time, a size or a host, and differ at every start. It does not if it
// is the name of a file, such as net2.bin, or if it names a model or a version.
bool may_vary(const std::string& before, const std::string& word, const std::string& after) {
  constexpr std::array kUnits = {"ms", "s",  "sec", "seconds", "kb",
                                 "mb", "gb", "kib", "mib",     "gib"};
  constexpr std::array kNames = {"build", "model", "net", "version", "weight"};
  const auto is_unit = [&](std::string_view text) {
    return std::ranges::count(kUnits, fold(trimmed(text, std::not_fn(is_letter)))) > 0;
  };
  const auto names = [&](const char* kind) { return fold(before + word).find(kind) != word.npos; };
  if (std::ranges::none_of(word, is_digit)) return false;
  const std::string extension = fs::path(word).extension();
  if (extension.size() > 1 && is_letter(extension[1])) return false;
  return is_unit(word) || is_unit(after) || std::ranges::none_of(kNames, names);
}

// A database comes and grows between two jobs, and leaves the scale of the scores as it is.
std::vector<std::string> steady_words(const std::vector<std::string>& lines) {
  std::vector<std::string> words;
  for (const std::string& line : lines) {
    if (rapfi::is_about_database(line)) continue;
    std::istringstream text(line);
    std::vector<std::string> all(std::istream_iterator<std::string>(text), {});
    all.emplace_back();
    for (std::size_t i = 0; i + 1 < all.size(); ++i) {
      if (!may_vary(i > 0 ? all[i - 1] : "", all[i], all[i + 1])) words.push_back(all[i]);
    }
  }
  return words;
}

}  // namespace

void Identity::read_files(std::span<const std::string> command, const fs::path& folder) {
  program_checksum = checksum_of(command.front());
  for (const std::string& word : command.subspan(1)) {
    const fs::path file = folder / (word.starts_with('-') ? word.substr(word.find('=') + 1) : word);
    if (is_part_of_engine(file)) files_checksum = checksum_of(file, files_checksum);
  }
  for (const std::string& message : messages) {
    for (const fs::path& file : rapfi::files_loaded(message, folder)) {
      files_checksum = checksum_of(file, files_checksum);
    }
  }
}

void Identity::check_same_as(const Identity& earlier) const {
  const auto refuse = [](const std::string& difference) {
    throw TypedError(OtherEngine(),
                     "the engine is not the one that gave the other scores: it " + difference);
  };
  const auto shown = [](const std::vector<std::string>& lines) {
    return excerpt(fmt::format("{}", fmt::join(lines, " / ")));
  };
  if (program_checksum != earlier.program_checksum) refuse("is another program at the same path");
  if (about != earlier.about && !about.empty() && !earlier.about.empty()) {
    refuse(fmt::format("answers ABOUT with {}, not {}", excerpt(about), excerpt(earlier.about)));
  }
  if (steady_words(messages) != steady_words(earlier.messages)) {
    refuse(fmt::format("starts with {}, not {}", shown(messages), shown(earlier.messages)));
  }
  if (files_checksum != earlier.files_checksum)
    refuse("has another script, configuration or model");
}

}  // namespace jouseki::engine
