#include "ratings/reading.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <system_error>

#include "base/text.h"
#include "base/units.h"
#include "ratings/layer.h"
#include "result/reader.h"

namespace jouseki::ratings {
namespace {

namespace fs = std::filesystem;
using importing::Format;

fs::path file_of(const fs::path& path) {
  std::error_code unknown;
  return path != "-" && is_directory(path, unknown) ? result::Reader(path).path() : path;
}

std::string origin_of(const fs::path& path) {
  std::error_code unknown;  // A pipe cannot be read again.
  if (path == "-" || !is_regular_file(path, unknown)) return {};
  if (io::InputFile input(path); importing::tell_format(input) != Format::hdf5) return {};
  const result::Reader reader(path);
  std::string text = counted(reader.variants(), "variant") + " of " + reader.rule().to_string();
  if (reader.selection()) text += " (" + *reader.selection() + ")";
  if (const auto engine = reader.file().text("engine")) text += ", scored by " + *engine;
  for (const auto& [name, unit] : {std::pair("engine_nodes", "nodes"), {"engine_turn_ms", "ms"}}) {
    if (const auto limit = reader.file().integer(name))
      text += fmt::format(", with {} {} each", with_commas(*limit), unit);
  }
  return text;
}

Ratings read_layer(const LayerContext& context, const fs::path& path, const Sources& sources) {
  const Format format = sources.format ? *sources.format : importing::tell_format(context.input);
  if (format == Format::hdf5 || format == Format::renlib || format == Format::database) {
    return read_evaluations(context, path, format, sources.game.value_or(Game::renju));
  }
  return read_table(context);  // which says what a file of another kind lacks
}

}  // namespace

std::string Sources::name() const {
  return printable(fmt::format("{}", fmt::join(paths, ", then ")));
}

std::vector<std::string> Sources::describe() const {
  std::vector<std::string> lines;
  for (const std::string& path : paths) {
    const std::string what = origin_of(file_of(path));
    lines.push_back(printable(fmt::format("{}{}{}{}", lines.empty() ? "" : "Over those, ",
                                          path == "-" ? "standard input" : path,
                                          what.empty() ? "" : ": ", what)));
  }
  return lines;
}

std::vector<fs::path> Sources::files() const {
  std::vector<fs::path> found;
  found.reserve(paths.size());
  for (const std::string& path : paths) found.push_back(file_of(path));
  return found;
}

Ratings read_ratings(const Sources& sources, Board board, int margin, const importing::Warn& warn) {
  if (margin < 0) {
    throw InputError(fmt::format("a margin cannot be negative; try {}", -1L * margin));
  }
  Ratings ratings;
  for (const fs::path& path : sources.files()) {
    io::InputFile input(path, sources.encoding);
    ratings.overlay(read_layer({input, board, margin, warn}, path, sources));
  }
  return ratings;
}

}  // namespace jouseki::ratings
