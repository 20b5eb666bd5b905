// Ending long work early, from a signal handler or from another thread.
#pragma once

#include <atomic>
#include <exception>

namespace jouseki::inline base {

// Thrown through work that was asked to stop. It is not an Error.
struct Stopped : std::exception {
  const char* what() const noexcept override { return "stopped"; }
};

class StopFlag {
 public:
  // Safe in a signal handler.
  void raise() { raised_.store(true, std::memory_order_relaxed); }
  bool raised() const { return raised_.load(std::memory_order_relaxed); }
  // Long work calls this often.
  void check() const {
    if (raised()) throw Stopped();
  }

 private:
  std::atomic<bool> raised_ = false;
};

// For work that nobody will stop.
inline constinit const StopFlag kNeverStop;

}  // namespace jouseki::inline base
