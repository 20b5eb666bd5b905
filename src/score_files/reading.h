// Reading scores from files, in layers: tables, stores, rated runs, HDF5 exports, databases and
// libraries.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "import/error_log.h"
#include "import/format.h"
#include "scores/ruleset.h"
#include "scores/table.h"

namespace jouseki::score_files {

using scores::Origin, scores::Ruleset, scores::Score, scores::Table, scores::Verdict;

struct Options {
  // From the lowest layer to the highest. "-" is standard input.
  std::vector<std::string> paths{};
  std::string encoding{};                     // of tables that are not Unicode
  std::optional<importing::Format> format{};  // Without it, each file tells its own.
  std::optional<Ruleset> ruleset{};           // that the user has named
  std::optional<Ruleset> usual_ruleset{};     // if they have named none; by default the rules' own

  // Such as "a.csv, then b.h5", for people. It names no folder.
  std::string name() const;
  // The files that are read. A run's folder stands for its result.
  std::vector<std::filesystem::path> files() const;
};

// The cause of an error: a file has scores only for a ruleset that was not asked for.
struct OtherRuleset {
  Ruleset ruleset;
};

// The cause of an error: no ruleset was asked for, and the rules do not all belong to one.
struct SeveralRulesets {};

// The ruleset that the scores for some rules must have. Throws InputError for SeveralRulesets.
Ruleset ruleset_for(const Options& options, std::span<const Rule> rules);

// Throws OtherRuleset if the two differ.
void check_ruleset(const std::string& name, Ruleset has, Ruleset wanted);

// Reads the scores that are wanted for some rules on one board, and calls `warn` for what it skips.
// Throws InputError for a negative margin, and for a file that is damaged, is for another ruleset
// or board, scores none of the rules' variants, or gives one variant different verdicts.
Table read_scores(const Options& options, std::span<const Rule> rules, int margin,
                  const importing::Warn& warn);

}  // namespace jouseki::score_files
