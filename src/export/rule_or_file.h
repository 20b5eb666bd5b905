// What a user names as RUN or RULE: a rule, and the variants that can be had from it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "export/ending_rows.h"
#include "ratings/origin.h"

namespace jouseki::exporting {

// The cause of an error: a board was given, and the file is for another.
struct OtherBoard {};

class RuleOrFile {
 public:
  explicit RuleOrFile(Rule rule);
  // Takes a run's folder, a result file, an exported subset or a rule. Throws InputError if it is
  // none of these, or if a file is for another board than the one given.
  static RuleOrFile open(const std::string& name, std::optional<Board> board = {});

  const Rule& rule() const { return rule_; }
  // The result file, if there is one.
  std::vector<std::filesystem::path> files() const;
  // How its variants were chosen, if it is a subset.
  std::optional<std::string> selection() const;
  bool scored() const;
  // Of its scores. It has no layers if there are none.
  ratings::Origin origin() const;

  // They must not outlive this object. Throws Error if a run does not have the ending's variants.
  // Given some ascending keys, it may leave out the variants that are not among them.
  std::unique_ptr<EndingRows> rows_of(const Ending& ending,
                                      const std::optional<std::vector<Key>>& keys = {}) const;

 private:
  Rule rule_;
  std::shared_ptr<const result::Reader> result_;
};

}  // namespace jouseki::exporting
