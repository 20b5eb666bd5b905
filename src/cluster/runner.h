// Runs a rank's tasks on its threads, while the rank's first thread stays free for messages.
//
// Tasks take the threads one at a time and in order. A task that has only its commit left gives
// them up to the next.
#pragma once

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <chrono>
#include <deque>
#include <future>
#include <optional>

#include "base/stop.h"
#include "base/stopwatch.h"
#include "cluster/messages.h"
#include "cluster/work.h"

namespace jouseki::cluster {

class Runner {
 public:
  Runner(int threads, const StopFlag& stop, Describe describe);

  void add(std::function<TaskResult()> task);
  bool idle() const { return answers_.empty(); }
  // Returns when the oldest task ends, or after so long.
  void wait(std::chrono::microseconds longest) const;
  // The oldest task's, if it has ended.
  std::optional<Answer> take_answer();
  // Waits for every task, and drops the answers.
  void drain() { answers_.clear(); }

 private:
  // The next task starts when `turn` is gone.
  Answer attempt(const std::function<TaskResult()>& task, std::optional<std::promise<void>> turn);

  const StopFlag& stop_;
  Describe describe_;
  tbb::global_control limit_;
  tbb::task_arena arena_;
  std::future<void> last_turn_;
  std::deque<std::future<Answer>> answers_;
  Stopwatch busy_;
};

}  // namespace jouseki::cluster
