#include "engine/rapfi.h"

#include <fstream>
#include <string>

#include "base/folder.h"
#include "base/text.h"

namespace jouseki::engine::rapfi {
namespace {

bool has(std::string_view text, std::string_view words) { return text.find(words) != text.npos; }

// From a line of the configuration such as: weight_file = "renju.bin". Empty for any other.
std::string_view model_named_in(std::string_view setting) {
  setting = trimmed(setting);
  const std::size_t open = setting.find_first_of("\"'");
  if (open == setting.npos) return {};
  if (!setting.starts_with("binary_file") && !setting.starts_with("weight_file")) return {};
  const std::string_view rest = setting.substr(open + 1);
  return rest.substr(0, rest.find(setting[open]));
}

}  // namespace

bool is_named_in(std::string_view about) { return has(fold(about), "name=\"rapfi"); }

bool opens_database(std::string_view line) {
  return line.starts_with("MESSAGE Opening yixin database");
}

bool is_about_database(std::string_view line) { return has(fold(line), "database"); }

bool cannot_load_weights(std::string_view line) {
  return line.starts_with("MESSAGE Failed to load");
}

bool gives_up_on_weights(std::string_view line) {
  return line.starts_with("MESSAGE Evaluator ") && has(line, " disabled");
}

std::vector<std::filesystem::path> files_loaded(std::string_view line,
                                                const std::filesystem::path& folder) {
  constexpr std::string_view kLoaded = "MESSAGE Load config from ";
  if (!line.starts_with(kLoaded)) return {};
  const std::filesystem::path configuration = folder / line.substr(kLoaded.size());
  std::vector files = {configuration};
  std::ifstream settings(configuration);
  for (std::string setting; std::getline(settings, setting);) {
    const std::string_view model = model_named_in(setting);
    if (model.empty()) continue;
    files.push_back((is_there(folder / model) ? folder : configuration.parent_path()) / model);
  }
  return files;
}

}  // namespace jouseki::engine::rapfi
