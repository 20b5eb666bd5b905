// The engines of one rank: one for each thread, and all the same.
//
// An engine may save a file when it is told to end, and a kill in the middle of that destroys the
// file. So it is either told to end and given a minute, or killed without being told.
#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/engine.h"

namespace jouseki::scoring {

class Pool : private engine::Engine::Owner {
 public:
  static constexpr double kSecondsToLeave = 60;

  // `expected` is the engine that gave the scores which these are to join, if there are any.
  Pool(engine::Settings settings, std::optional<engine::Identity> expected);
  // Dismisses the engines and waits for them, unless a stop came first.
  ~Pool() override;

  // Scores the positions on the threads of the current arena. Throws as Engine::score() does, and
  // InputError for an OtherEngine. The flag must outlive the pool.
  std::vector<scores::Score> score(std::span<const Position> positions, const StopFlag& stop);

  // For a caller with threads of its own: at least so many engines, of which none need have
  // started. The flag is the one that they will be used with, and must outlive the pool.
  std::deque<engine::Engine>& engines(int count, const StopFlag& stop);

  // Nothing if no engine was expected, and none has started.
  std::optional<engine::Identity> identity() const;

  // Tells the engines to end, and returns at once. A later score() starts new ones.
  void dismiss();

 private:
  void on_start(const engine::Identity& identity) override;
  void on_restart(const std::string& line) override;
  void on_database_at_risk() override;

  void end_all();
  // Returns how many are left at the deadline.
  int wait_for_all(engine::Deadline deadline);

  engine::Settings settings_;
  std::optional<engine::Identity> identity_;
  mutable std::mutex identity_mutex_;
  std::atomic<int> restarts_ = 0;
  std::once_flag mentioned_database_;
  std::deque<engine::Engine> engines_;  // one for each slot of the arena
  const StopFlag* stop_ = nullptr;
  std::optional<engine::Deadline> leave_by_;
};

}  // namespace jouseki::scoring
