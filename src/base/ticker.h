// Something that is done at intervals, on a thread of its own, for as long as its Ticker lives.
#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>

namespace jouseki::inline base {

class Ticker {
 public:
  // The first call comes after one interval. `tick` must not throw.
  Ticker(std::chrono::duration<double> interval, std::function<void()> tick)
      : thread_([interval, tick = std::move(tick)](const std::stop_token& ended) {
          std::mutex own;
          std::unique_lock lock(own);
          std::condition_variable_any sleep;
          while (!sleep.wait_for(lock, ended, interval, [&] { return ended.stop_requested(); })) {
            tick();
          }
        }) {}

 private:
  std::jthread thread_;
};

}  // namespace jouseki::inline base
