// What a user names as RUN or RULE: a rule, and perhaps a file that has some or all of its
// variants.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "result/reader.h"

namespace jouseki::select {

// The cause of an error: a board was given, and the file is for another.
struct OtherBoard {};

struct Source {
  // Takes a run's folder, a result file, an exported subset or a rule. Throws InputError if it is
  // none of these, or if a file is for another board than the one given.
  static Source open(const std::string& name, std::optional<Board> board = {});

  bool is_subset() const { return file && file->selection(); }
  bool scored() const { return file && file->has_scores(); }
  // Throws Error if a whole run does not count the variants that the ending has.
  void check_count(const Ending& ending) const;

  Rule rule;
  std::shared_ptr<const result::Reader> file{};
};

}  // namespace jouseki::select
