// A product is what a run makes. It says what each task computes, which file that goes to, and how
// the tasks' files become the result. All else about a run is the same for every product.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/bytes.h"
#include "base/stop.h"
#include "result/reader.h"
#include "result/writer.h"
#include "run/checkpoint/check_level.h"
#include "run/checkpoint/folder.h"

namespace jouseki::run {

// What a small piece of the work came to.
struct Trial {
  double share;                 // of all the work
  std::vector<Bytes> chunks{};  // of positions, as the result would hold them
};

// What a whole run seems to cost, before any of its work is tried.
struct Estimate {
  double bytes;        // of the result
  double seconds = 0;  // on one core, if the plan says anything about that
};

class Product {
 public:
  // Hears that the writing of the result goes on.
  using OnStep = std::function<void()>;

  // `activity` is such as "Counting".
  Product(const RunFolder& folder, const Plan& plan, std::string activity);
  virtual ~Product() = default;

  const RunFolder& folder() const { return folder_; }
  const Plan& plan() const { return plan_; }
  const TaskFiles& files() const { return files_; }
  const std::string& activity() const { return activity_; }

  // Before the tasks.

  virtual Estimate estimate() const;
  // Does the piece that lies so far through the work, from 0 to below 1, and keeps nothing.
  virtual Trial try_piece(double where, const StopFlag& stop) = 0;
  // Tasks may read files that the product keeps in the folder. The first function writes those if
  // it can. The second throws Error unless they are sound.
  virtual void write_inputs() const {}
  virtual void check_inputs() const {}

  // The tasks.

  // Does a task on the rank's threads. If the rest of it only waits for the disk, this may return
  // that rest as a function.
  virtual std::function<void()> compute(std::uint64_t task, const StopFlag& stop) = 0;
  // Returns the variants of a finished task. Throws result::DamagedFile.
  virtual std::uint64_t check(std::uint64_t task, CheckLevel level, const StopFlag& stop) const = 0;

  // The result.

  // Requires a file for every task, and the claim on the assembly. Throws an Error with the cause
  // DamagedTask if it finds that one of those files has to be computed again. If it is stopped, it
  // keeps nothing.
  virtual void write_result(const StopFlag& stop, const OnStep& on_step) = 0;
  // How a result disagrees with the plan's settings, if it does.
  virtual std::optional<std::string> difference(const result::Reader& /*result*/) const {
    return {};
  }

 protected:
  // The rows of /counts. A product must fail unless its tasks have found as many variants.
  std::vector<result::hdf5::CountRow> totals() const;
  // A new result with the attributes and the tables that every run has.
  std::unique_ptr<result::Writer> begin_result() const;
  // Writes the counts under each prefix from the closed form. It is for a product whose tasks walk
  // every row, since those walks confirm each count on their way.
  void write_prefixes(result::Writer& result, const StopFlag& stop) const;
  // Calls copy(task) for each task, and shows the progress.
  void assemble(const std::function<void(std::uint64_t)>& copy) const;

 private:
  RunFolder folder_;
  Plan plan_;
  TaskFiles files_;
  std::string activity_;
};

}  // namespace jouseki::run
