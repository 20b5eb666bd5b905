// What a user names as RUN or RULE: a rule, and perhaps a file that has some or all of its
// variants.
//
// The walk produces a whole ending faster than a file could be read, so only a subset's positions
// come from its file. rows_of() is the one place that chooses between the two.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "result/reader.h"
#include "scores/origin.h"
#include "select/ending_rows.h"

namespace jouseki::select {

// The cause of an error: a board was given, and the file is for another.
struct OtherBoard {};

// Nothing if the name is no rule, and so may be a path.
std::optional<Rule> rule_named(const std::string& name, std::optional<Board> board);

class Source {
 public:
  explicit Source(Rule rule) : rule_(std::move(rule)) {}
  // Takes a run's folder, a result file, an exported subset or a rule. Throws InputError if it is
  // none of these, or if a file is for another board than the one given.
  static Source open(const std::string& name, std::optional<Board> board = {});

  const Rule& rule() const { return rule_; }
  // Null for a rule.
  const result::Reader* file() const { return file_.get(); }
  // The paths of that file and of its segments.
  std::vector<std::filesystem::path> files() const;
  // How the variants were chosen, if they are a subset.
  std::optional<std::string> selection() const;

  bool scored() const { return file_ && file_->has_scores(); }
  scores::Parts score_parts() const { return scored() ? file_->score_parts() : scores::Parts(); }
  // The origin has no layers if there are no scores.
  scores::Origin origin() const;

  // What this returns must not outlive the source. Given some ascending keys, it may leave out the
  // variants that are not among them. Throws Error if a run does not have the ending's variants.
  std::unique_ptr<EndingRows> rows_of(const Ending& ending,
                                      const std::optional<std::vector<Key>>& keys = {}) const;

 private:
  Rule rule_;
  std::shared_ptr<const result::Reader> file_;
};

}  // namespace jouseki::select
