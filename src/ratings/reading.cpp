#include "ratings/reading.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <system_error>

#include "base/text.h"
#include "base/typed_error.h"
#include "jouseki/error.h"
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

Ratings read_scores(const LayerContext& context, const fs::path& path, Format format, Game game) {
  if (format == Format::hdf5 || format == Format::renlib || format == Format::database) {
    return read_evaluations(context, path, format, game);
  }
  Ratings table = read_table(context);  // which says what a file of another kind lacks
  if (table.entries().empty()) {
    throw InputError(
        fmt::format("{} has no scores: no row has both moves and a score", context.input.name()));
  }
  return table;
}

Ratings read_layer(const LayerContext& context, const fs::path& path, const Sources& sources) {
  const Format format = sources.format ? *sources.format : importing::tell_format(context.input);
  const Game game = sources.game.value_or(Game::renju);
  Ratings layer = read_scores(context, path, format, game);
  layer.set_origin(format == Format::hdf5 ? origin_of(result::Reader(path))
                                          : origin_of(path, game));
  check_game(context.input.name(), layer.origin().game, game);
  return layer;
}

}  // namespace

std::string Sources::name() const {
  return printable(fmt::format("{}", fmt::join(paths, ", then ")));
}

std::vector<fs::path> Sources::files() const {
  std::vector<fs::path> found;
  found.reserve(paths.size());
  for (const std::string& path : paths) found.push_back(file_of(path));
  return found;
}

void check_game(const std::string& name, Game has, Game wanted) {
  if (has == wanted) return;
  throw TypedError(OtherGame{has}, fmt::format("{} has scores for {}, and none for {}", name,
                                               name_of(has), name_of(wanted)));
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
