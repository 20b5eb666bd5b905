// The options that choose variants, which `count`, `export` and `rate` share.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/options/options.h"
#include "score_files/reading.h"
#include "select/filter.h"

namespace jouseki::cli {

class SelectionOptions {
 public:
  void declare(Options& options);
  // Opens a rule or a file as select::Source does, or else a store. A store is read as the rule
  // that has the whole board for every move, narrowed to the positions that the store has scores
  // for.
  select::Source open(const std::string& name, std::optional<Board> board);

  // The files that the options name.
  std::vector<std::filesystem::path> files() const;
  // Checks the options against the source, and reads those files. What it returns lasts as long as
  // this does. Throws InputError.
  const select::FilterOptions& read(const select::Source& source);
  // Warns if the options left fewer variants than the sample was to have.
  void mention_short_sample(std::uint64_t variants) const;

  // A run that goes on has its own ruleset, which then counts as given. Call this before read().
  void inherit_ruleset(std::optional<scores::Ruleset> ruleset) {
    if (!score_files_.ruleset) score_files_.ruleset = ruleset;
  }
  // The ruleset that was given, or else that of the source's scores, or else that of its rule.
  scores::Ruleset ruleset(const select::Source& source) const;
  // The origin of the source's scores. After read(), it has those of --ratings over them.
  scores::Origin origin(const select::Source& source) const;

 private:
  void add_stored();
  void check(const select::Source& source) const;
  std::vector<Key> read_only(const Rule& rule) const;
  std::string describe() const;

  select::FilterOptions filter_;
  std::optional<std::uint64_t> seed_;
  std::optional<std::string> after_;
  std::vector<std::string> only_;
  std::optional<importing::Format> format_;
  score_files::Options score_files_;
  int margin_ = scores::kDefaultMargin;
  std::optional<scores::Table> stored_;  // the scores of a source that is a store
  scores::Table scores_;
};

}  // namespace jouseki::cli
