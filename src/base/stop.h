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
    if (!checked_.load(std::memory_order_relaxed)) checked_.store(true, std::memory_order_relaxed);
    if (raised()) throw Stopped();
  }
  // Whether check() was called since this last was. Work that is slow does call it, and work that
  // is stuck does not.
  bool was_checked() { return checked_.exchange(false, std::memory_order_relaxed); }

 private:
  std::atomic<bool> raised_ = false;
  mutable std::atomic<bool> checked_ = false;
};

// For work that nobody will stop.
inline constinit const StopFlag kNeverStop;

}  // namespace jouseki::inline base
