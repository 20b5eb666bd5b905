// The scores of one file, and the readers that make them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "io/input_file.h"
#include "score_files/reading.h"

namespace jouseki::score_files {

// A file may score a variant several times, in other orientations or move orders.
struct Mention {
  Key key;
  Score score;
  std::uint64_t place;  // in the file: a line, or a number that ascends as lines do
};

// Two mentions of one variant that have different verdicts.
struct Conflict {
  Mention first;
  Mention second;
};

struct Layer {
  // For each variant, its verdict if it has one, or else its first mention.
  Table scores;
  std::vector<Conflict> conflicts;  // one for each variant whose mentions differ in verdict
};

Layer make_layer(std::vector<Mention> mentions, int margin);

// What a reader of one file works with.
struct LayerContext {
  io::InputFile& input;
  std::span<const Rule> rules;  // that the scores are wanted for, all on one board
  Ruleset ruleset;
  bool ruleset_was_named;  // by the user, and not only by the rule
  int margin;
  const importing::Warn& warn;

  Board board() const { return rules.front().board(); }
};

// Each throws InputError if the file has scores for another ruleset or board than is wanted.
void check_ruleset(const LayerContext& context, Ruleset has);
void check_board(const LayerContext& context, int size);
void check_board(const std::string& name, int size, Board wanted);

// Reads CSV with the column `moves`, and `score` or `winrate`. The table's title becomes the note
// of its origin. The format that the user named says where any pairs of numbers are counted from.
Table read_table(const LayerContext& context, std::optional<importing::Format> named);
// A library or a database.
Table read_evaluations(const LayerContext& context, const std::filesystem::path& path,
                       importing::Format format);

// A run or an HDF5 export. The table has its origin.
Table read_result(const LayerContext& context, const std::filesystem::path& path);

}  // namespace jouseki::score_files
