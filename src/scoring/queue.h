// The engines of one rank at work on a queue of positions. Each engine has a thread that takes the
// next position as soon as it has scored the last, so no engine waits for another.
#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <optional>
#include <span>
#include <thread>
#include <vector>

#include "scores/table.h"
#include "scoring/pool.h"

namespace jouseki::scoring {

// The scores that a queue has gathered.
struct Harvest {
  std::vector<scores::Entry> entries;
  double seconds = 0;  // that the engines took for them, in all
};

class Queue {
 public:
  // No engine starts before it has a position. The flag must outlive the queue.
  Queue(engine::Settings settings, Board board, int engines, StopFlag& stop);
  // If an engine is still searching, this raises the stop flag.
  ~Queue();

  // Starts one engine, and says which it is. Call it before add().
  engine::Identity identify();
  // Nothing if no engine has started.
  std::optional<engine::Identity> identity() const { return pool_.identity(); }

  void add(std::span<const Key> positions);
  // Waits until there are scores and half of the positions that were waiting have been begun, but
  // for no longer than `longest`. If there are no scores and an engine has failed, it throws that
  // error.
  Harvest take(std::chrono::duration<double> longest);
  // Drops the positions that are waiting, and returns when no engine is searching.
  void finish();

 private:
  void work(engine::Engine& engine);
  bool is_ripe() const;

  Pool pool_;
  std::deque<engine::Engine>& engines_;
  Board board_;
  StopFlag& stop_;

  std::mutex mutex_;  // for all that follows
  std::condition_variable has_work_;
  std::condition_variable has_news_;
  std::deque<Key> waiting_;
  std::size_t low_water_ = 0;  // take() waits until no more than these are waiting
  int searching_ = 0;
  Harvest harvest_;
  std::exception_ptr failure_;
  bool finishing_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace jouseki::scoring
