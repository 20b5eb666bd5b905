// A Gomocup engine that scores positions, one at a time.
//
// Its process starts with the first position and is kept for the next, but each position is a new
// game: many engines would otherwise add its stones to those of the last. After any fault the
// process is replaced, so nothing that it says late can be taken for the score of another position.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "engine/process.h"
#include "engine/settings.h"
#include "jouseki/position.h"

namespace jouseki::engine {

// The cause of an error: every try at a position has failed.
struct NoScore {
  bool needs_time_limit;  // It did not move in time, and had only a limit on nodes.
};

class Engine {
 public:
  static constexpr int kTries = 3;

  // Hears of each fault that is followed by another try.
  using Warn = std::function<void(const std::string&)>;

  Engine(Settings settings, Warn warn);
  ~Engine();

  // For Black. Throws Error, with the position and the cause, if there is NoScore; and Stopped.
  std::int32_t score(const Position& position, const StopFlag& stop);

  // Tells it to end. The destructor waits up to half a second from this call before it kills the
  // process, so dismiss all engines first, and they share one wait.
  void dismiss() noexcept;

 private:
  // Each waits `slack` times as long as usual, and throws EngineError.
  void launch(Board board, int slack, const StopFlag& stop);
  void clear_board(Board board, int slack, const StopFlag& stop);
  std::int32_t ask(const Position& position, int slack, const StopFlag& stop);

  double usual_patience() const;

  Settings settings_;
  Warn warn_;
  std::optional<Process> process_;
  double start_seconds_ = 0;  // that it took to answer the latest START
  std::optional<Deadline> leave_by_;
};

}  // namespace jouseki::engine
