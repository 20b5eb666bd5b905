// Ratings: a score for each of some variants, filed under their keys.
#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "jouseki/position.h"
#include "ratings/origin.h"
#include "ratings/score.h"

namespace jouseki::ratings {

class Ratings {
 public:
  struct Entry {
    Key key;
    Score score;
  };

  Ratings() = default;
  // Requires one entry for each key, in any order.
  explicit Ratings(std::vector<Entry> entries);

  // Ascending by key.
  std::span<const Entry> entries() const { return entries_; }
  std::optional<Score> find(Key key) const;

  const Origin& origin() const { return origin_; }
  void set_origin(Origin origin) { origin_ = std::move(origin); }

  // Adds their scores, in place of any that these have for the same variants.
  void overlay(Ratings upper);

 private:
  std::vector<Entry> entries_;
  Origin origin_;
};

}  // namespace jouseki::ratings
