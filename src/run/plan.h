// What a run computes, and in which tasks.
//
// A plan depends on the rule and the options, never on ranks or threads. It is written down in
// full when a run begins, so a later version with other defaults goes on with the same tasks.
// The closed form sizes the tasks and checks the outcome; no figure in a result comes from it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "jouseki/rule.h"
#include "run/checkpoint/fields.h"

namespace jouseki::run {

// Every run counts the prefixes. Some then go on to do something with each row.
enum class Product { counts, positions, scores };

// What someone asked for. A new run takes defaults for what is left out, and a resumed one
// inherits it.
struct RunOptions {
  std::optional<Rule> rule;
  std::optional<Board> board;
  std::optional<Product> product;
  std::optional<int> prefix_depth;
  std::optional<std::uint64_t> tasks;
  std::map<std::string, std::string> settings;  // the product's own options, without their "--"
};

class Plan {
 public:
  static constexpr std::uint64_t kMaxTasks = 1'000'000;
  static constexpr std::uint64_t kMaxPrefixes = 3'000'000;
  // Counting that prepares for a later stage takes a moment if it has no more tasks than this.
  static constexpr std::uint64_t kQuickPlanning = 8;

  // Throws InputError. Requires a rule.
  static Plan make(const RunOptions& options);
  explicit Plan(Fields fields);

  // Throws InputError if the wishes conflict with this plan, which is that of the run in `folder`.
  void check(const RunOptions& options, const std::string& folder) const;

  const Fields& fields() const { return fields_; }
  std::uint64_t fingerprint() const { return fields_.checksum(); }
  const Rule& rule() const { return rule_; }
  Product product() const { return product_; }
  std::optional<std::string> setting(const std::string& name) const;

  // The depth of an ending's prefixes in the result, and the depth, no less, that tasks work at.
  int prefix_depth(const Ending& ending) const;
  int walk_depth(const Ending& ending) const;

  std::uint64_t count_tasks() const { return fields_.number("count-tasks"); }
  // The tasks of the last stage, which are the ones that users see and parts divide.
  std::uint64_t tasks() const { return fields_.number("tasks"); }
  // The names of the two stages, which their shards bear.
  static std::string count_stage() { return "counts"; }
  std::string last_stage() const { return fields_.text("product"); }

  std::uint64_t chunk_rows() const { return fields_.number("chunk-rows"); }

  // About the size of the result, and of the shards. It errs on the large side.
  double estimated_bytes() const;

 private:
  Fields fields_;
  Rule rule_;
  Product product_;
};

}  // namespace jouseki::run
