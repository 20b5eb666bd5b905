#include "ratings/origin.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cassert>

#include "base/text.h"
#include "base/units.h"

namespace jouseki::ratings {
namespace {

std::string without_folders(const std::string& command) {
  std::string text;
  for (const char c : command) {
    text += c;
    if (c == '/') text.resize(text.find_last_of(" '") + 1);
  }
  return text;
}

}  // namespace

void Origin::overlay(const Origin& upper) {
  assert(layers.empty() || upper.layers.empty() || game == upper.game);
  if (layers.empty()) game = upper.game;
  layers.insert(layers.end(), upper.layers.begin(), upper.layers.end());
}

std::string Origin::to_string() const {
  return fmt::format("{}", fmt::join(layers, "; over those, "));
}

Origin origin_of(const std::filesystem::path& file, Game game) {
  return {{file == "-" ? "standard input" : printable(file.filename().string())}, game};
}

Origin origin_of(const result::Reader& result) {
  const result::hdf5::File& file = result.file();
  const Game game = game_named(file.text("engine_game").value_or("renju"));
  const std::string variants = counted(result.variants(), "variant");
  const std::optional<std::string> engine = file.text("engine");
  if (!engine) {
    Origin origin = origin_of(result.path(), game);
    const std::optional<std::string> layers = file.text(Origin::kAttribute);
    origin.layers[0] +=
        fmt::format(" ({}{})", variants, layers ? ", from " + printable(*layers) : "");
    return origin;
  }

  std::string text = fmt::format("{} of {} scored by {}", variants, result.rule().to_string(),
                                 printable(without_folders(*engine)));
  for (const auto& [name, unit] : {std::pair("engine_nodes", "nodes"), {"engine_turn_ms", "ms"}}) {
    if (const auto limit = file.integer(name))
      text += fmt::format(" in {} {}", with_commas(*limit), unit);
  }
  return {{text}, game};
}

}  // namespace jouseki::ratings
