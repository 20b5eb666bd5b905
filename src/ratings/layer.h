// The scores of one file, and the readers that make them.
#pragma once

#include <cstdint>
#include <vector>

#include "io/input_file.h"
#include "ratings/reading.h"

namespace jouseki::ratings {

// A file may score a variant several times, in other orientations or move orders.
struct Mention {
  Key key;
  Score score;
  std::uint64_t place;  // in the file: a line, or a number that ascends as lines do
};

// Two mentions of one variant that have different outcomes.
struct Conflict {
  Mention first;
  Mention second;
};

struct Layer {
  Ratings ratings;                  // the first mention of each variant that has no conflict
  std::vector<Conflict> conflicts;  // one for each of the others
};

Layer make_layer(std::vector<Mention> mentions, int margin);

// What a reader of one file works with.
struct LayerContext {
  io::InputFile& input;
  Board board;
  int margin;
  const importing::Warn& warn;
};

// CSV with the columns `moves` and `score`.
Ratings read_table(const LayerContext& context);
// A file in one of the formats that `import` reads evaluations from.
Ratings read_evaluations(const LayerContext& context, const std::filesystem::path& path,
                         importing::Format format, Game game);

}  // namespace jouseki::ratings
