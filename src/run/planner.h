// From what someone asks for to a plan, and from a plan to the product that carries it out.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "result/reader.h"
#include "run/product.h"

namespace jouseki::run {

inline constexpr std::uint64_t kMaxTasks = 1'000'000;
// A run gets at least so many tasks by default, if its work can be divided that far.
inline constexpr std::uint64_t kMinDefaultTasks = 32;

// What someone asks for. A new run takes defaults for what is left out, and a resumed run inherits
// it.
struct Request {
  std::optional<Rule> rule{};
  std::optional<Board> board{};
  std::optional<std::string> product{};
  Properties by{};  // to tally, if any. It requires the product kCounts.
  std::optional<int> prefix_depth{};
  std::optional<std::uint64_t> tasks{};  // from 1 to kMaxTasks
  std::optional<bool> split{};           // By default a large result is split.
  bool force = false;                    // whether to start although the run looks too large

  // These two describe the job that asks, and matter only to a new run's default tasks.
  std::uint64_t tasks_to_share = 1;  // so many keep all its ranks or parts busy
  std::uint64_t threads = 1;         // of each of those

  // Sets both, for a job of so many workers. A worker is a rank of a part.
  void fit_to(std::uint64_t workers, std::uint64_t threads_each);
};

// This planner knows counts and positions. A later layer adds a product by deriving from it, and
// its runs then get parts, checkpoints and a status like any other.
class Planner {
 public:
  virtual ~Planner() = default;

  // Requires a rule. Throws InputError if no such run can be made.
  virtual Plan new_plan(const Request& request) const;
  // A plan that would give a result which was copied without its own. It need not have the same
  // tasks.
  virtual Plan plan_of(const result::Reader& result, const Request& request) const;
  // Throws InputError if the folder's plan has other settings than this planner was given.
  virtual void check_settings(const RunFolder& /*folder*/, const Plan& /*plan*/) const {}

  // Making a product is cheap, and touches no file. Throws InputError for an unknown one.
  virtual std::unique_ptr<Product> product(const RunFolder& folder, const Plan& plan) const;
};

// Doubles the usual number of tasks until there are enough. So a job that has enough already gets
// the same plan as one process, and a rule has so few possible plans that a lost one can be found
// again.
std::uint64_t doubled_until(std::uint64_t usual, std::uint64_t enough);

// The fields that every plan has, with all the work in one task and one file. Requires a rule.
Fields outline(const Request& request);
// The request that a run's result answers. What the result does not say is taken from `request`.
Request request_behind(const result::Reader& result, const Request& request);
// The name of the product that a run's result holds.
std::string product_of(const result::Reader& result);

}  // namespace jouseki::run
