// Ratings: a score for each of some variants, filed under their keys.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "jouseki/position.h"
#include "scores/origin.h"
#include "scores/score.h"

namespace jouseki::scores {

class Table {
 public:
  struct Entry {
    Key key;
    Score score;
  };

  // A file that was read, and those of the rules asked for that it has scores for.
  struct File {
    std::string path;
    std::vector<Rule> rules;
  };

  Table() = default;
  // Requires one entry for each key, in any order.
  explicit Table(std::vector<Entry> entries);

  // Ascending by key.
  std::span<const Entry> entries() const { return entries_; }
  std::optional<Score> find(Key key) const;
  bool has_verdicts() const;
  // Whether some of the rule's variants have a score.
  bool cover_some_of(const Rule& rule) const;

  const Origin& origin() const { return origin_; }
  void set_origin(Origin origin) { origin_ = std::move(origin); }

  void add_file(File file) { files_.push_back(std::move(file)); }
  // The paths of the files that have scores for the rule, from the lowest layer.
  std::vector<std::string> files_for(const Rule& rule) const;

  // Adds their scores, in place of any that these have for the same variants.
  void overlay(Table upper);

 private:
  std::vector<Entry> entries_;
  Origin origin_;
  std::vector<File> files_;
};

}  // namespace jouseki::scores
