// A Gomocup engine that scores positions, one at a time.
//
// Its process starts with the first position and is kept for the next. After any fault the process
// is replaced, and the position is tried again.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/session.h"
#include "jouseki/position.h"

namespace jouseki::engine {

// The cause of an error: the engine gives no score for a position.
struct NoScore {
  enum class Needs { mending, time_limit, higher_limits };
  Needs needs;
};

class Engine {
 public:
  static constexpr int kTries = 3;

  // Whoever owns the engine. Its functions are called on the thread that asks for a score.
  class Owner {
   public:
    virtual ~Owner() = default;
    // A process has started, and has not yet been asked anything. This may throw to refuse it.
    virtual void on_start(const Identity& identity) = 0;
    // A fault is followed by another try.
    virtual void on_restart(const std::string& line) = 0;
    // A process is killed after its answer, since it would write to its database.
    virtual void on_database_at_risk() = 0;
  };

  // Both must outlive it.
  Engine(const Settings& settings, Owner& owner) : settings_(settings), owner_(owner) {}

  // Throws Error, with the position and the cause, if there is NoScore; and Stopped.
  scores::Score score(const Position& position, const StopFlag& stop);

  // Starts its process now, so that its owner learns which engine it is. Throws as score() does.
  void start(Board board, const StopFlag& stop);

  // Null if there is none. The destructor kills it.
  Process* process() { return session_ ? &session_->process() : nullptr; }

 private:
  // Calls act() until that throws no EngineError. Messages name the position.
  void persist(const std::function<void()>& act, const Position& position, const StopFlag& stop);

  // These throw EngineError.
  std::int32_t score_for_mover(const Position& position, const StopFlag& stop);
  Answer ask(Board board, std::span<const Point> moves, const StopFlag& stop);
  void launch(Board board, const StopFlag& stop);

  const Settings& settings_;
  Owner& owner_;
  std::optional<Session> session_;
  int slack_ = 1;  // It gets so many times the usual wait.
  bool stands_about_ = true;
};

}  // namespace jouseki::engine
