// A score for each of some positions, filed under their keys.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "board/key_map.h"
#include "rules/squares.h"
#include "scores/effort_tally.h"
#include "scores/origin.h"
#include "scores/score.h"

namespace jouseki::scores {

struct Entry {
  Key key;
  Score score;

  friend bool operator==(const Entry&, const Entry&) = default;
};

// Any number of threads may read it while none changes it. It takes about 24 bytes a score.
class Table {
 public:
  // A file that was read, and those of the rules asked for that it has scores for.
  struct File {
    std::string path;
    std::vector<Rule> rules;
  };

  // The lowest and the highest score that one file gave for a position. Their verdicts may differ
  // at another margin than the one that it was read with.
  struct Disagreement {
    Key key;
    Score low;
    Score high;
  };

  Table() = default;
  explicit Table(std::span<const Entry> entries) { set(entries); }

  std::size_t size() const { return scores_.size(); }
  std::optional<Score> find(Key key) const {
    const Packed* found = scores_.find(key);
    return found != nullptr ? std::optional(unpack(*found)) : std::nullopt;
  }
  void prefetch(Key key) const { scores_.prefetch(key); }
  // Calls visit(key, score) for each, in no particular order.
  template <class Visit>
  void for_each(Visit visit) const {
    scores_.for_each([&](Key key, Packed packed) { visit(key, unpack(packed)); });
  }
  // The number of the rule's variants that have a score which passes the test.
  template <class Test>
  std::uint64_t count(const Rule& rule, Test test) const;
  std::uint64_t count(const Rule& rule) const;
  // The efforts of the scores that the rule's variants have.
  EffortTally efforts(const Rule& rule) const;
  Parts parts() const;

  // Makes room for so many scores in all.
  void reserve(std::size_t scores) { scores_.reserve(scores); }
  // Each of these replaces any score that the table has for the same position.
  void set(Key key, const Score& score) { scores_.insert(key).first = pack(score); }
  void set(std::span<const Entry> entries);
  // This also takes over the upper table's origin, files and disagreements.
  void overlay(Table upper);

  const Origin& origin() const { return origin_; }
  void set_origin(Origin origin) { origin_ = std::move(origin); }

  const std::vector<Disagreement>& disagreements() const { return disagreements_; }
  void add_disagreement(const Disagreement& one) { disagreements_.push_back(one); }

  void add_file(File file) { files_.push_back(std::move(file)); }
  // The paths of the files that have scores for the rule, from the lowest layer.
  std::vector<std::string> files_for(const Rule& rule) const;

 private:
  // Millions of scores share a few efforts, so each holds only the number of its own.
  struct Packed {
    std::int32_t value;
    std::uint32_t is_verdict : 1;
    std::uint32_t effort : 31;
  };

  Packed pack(const Score& score);
  Score unpack(Packed packed) const {
    return {packed.value, packed.is_verdict != 0, efforts_[packed.effort]};
  }

  KeyMap<Packed> scores_;
  std::vector<Effort> efforts_;
  std::map<std::pair<std::uint64_t, std::uint64_t>, std::uint32_t> effort_numbers_;
  Origin origin_;
  std::vector<File> files_;
  std::vector<Disagreement> disagreements_;
};

template <class Test>
std::uint64_t Table::count(const Rule& rule, Test test) const {
  std::array<std::optional<rules::Limits>, kMaxMoves + 1> limits;  // by the number of stones
  for (const Ending& ending : rule.endings()) limits[ending.moves()].emplace(ending);
  std::uint64_t found = 0;
  for_each([&](Key key, const Score& score) {
    const auto& own = limits[stones_in(key)];
    found += own && own->admit(key) && test(score) ? 1 : 0;
  });
  return found;
}

}  // namespace jouseki::scores
