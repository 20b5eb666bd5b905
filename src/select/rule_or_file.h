// The variants that there are to export from a rule, a run or an earlier export.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <utility>

#include "scores/origin.h"
#include "select/ending_rows.h"
#include "select/source.h"

namespace jouseki::select {

class RuleOrFile {
 public:
  explicit RuleOrFile(Rule rule) : source_{std::move(rule)} {}
  explicit RuleOrFile(select::Source source) : source_(std::move(source)) {}
  static RuleOrFile open(const std::string& name, std::optional<Board> board = {}) {
    return RuleOrFile(select::Source::open(name, board));
  }

  const Rule& rule() const { return source_.rule; }
  // The result file, if there is one.
  std::vector<std::filesystem::path> files() const;
  // How its variants were chosen, if it is a subset.
  std::optional<std::string> selection() const;
  bool scored() const { return source_.scored(); }
  bool has_verdicts() const { return scored() && source_.file->has_verdicts(); }
  // Of its scores. It has no layers if there are none.
  scores::Origin origin() const;

  // They must not outlive this object. Throws Error if a run does not have the ending's variants.
  // Given some ascending keys, it may leave out the variants that are not among them.
  std::unique_ptr<EndingRows> rows_of(const Ending& ending,
                                      const std::optional<std::vector<Key>>& keys = {}) const;

 private:
  select::Source source_;
};

}  // namespace jouseki::select
