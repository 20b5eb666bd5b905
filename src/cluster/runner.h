// Runs a rank's tasks in order and in the background, so that the rank's main thread stays free for
// messages. The program uses ThreadRunner, and a test supplies a runner that follows its own clock.
#pragma once

#include <chrono>
#include <functional>
#include <optional>

#include "cluster/messages.h"
#include "cluster/work.h"

namespace jouseki::cluster {

class Runner {
 public:
  virtual ~Runner() = default;

  virtual void add(std::function<TaskResult()> task) = 0;
  // Whether the answer of every task has been taken.
  virtual bool idle() const = 0;
  // Returns when the oldest task ends, or after `longest`.
  virtual void wait(std::chrono::microseconds longest) const = 0;
  // The answer of the oldest task, if that task has ended.
  virtual std::optional<Answer> take_answer() = 0;
  // Waits for every task, and drops the answers.
  virtual void drain() = 0;
};

}  // namespace jouseki::cluster
