// Runs a rank's tasks on its TBB threads.
//
// One task at a time has all the threads. A task's commit only waits for the disk, so the next task
// starts as soon as that commit does.
#pragma once

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <deque>
#include <future>

#include "base/stop.h"
#include "base/stopwatch.h"
#include "cluster/runner.h"

namespace jouseki::cluster {

class ThreadRunner final : public Runner {
 public:
  ThreadRunner(int threads, const StopFlag& stop, Describe describe);

  void add(std::function<TaskResult()> task) override;
  bool idle() const override { return answers_.empty(); }
  void wait(std::chrono::microseconds longest) const override;
  std::optional<Answer> take_answer() override;
  void drain() override { answers_.clear(); }

 private:
  // The next task waits on the future of `turn`, so it starts when `turn` is destroyed.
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
