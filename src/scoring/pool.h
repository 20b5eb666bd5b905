// The engines of one rank: one for each thread, and all the same.
//
// An engine may save a file when it is told to end, and a kill in the middle of that destroys the
// file. So it is either told to end and given a minute, or killed without being told.
#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/engine.h"

namespace jouseki::engine {

class Pool : private Engine::Owner {
 public:
  static constexpr double kSecondsToLeave = 60;

  // Shows a line to the user. Any thread may call it.
  using Say = std::function<void(const std::string&)>;

  // `expected` is the engine that gave the scores which these are to join, if there are any.
  Pool(Settings settings, std::optional<Identity> expected, Say say);
  // Dismisses the engines and waits for them, unless a stop came first.
  ~Pool() override;

  // For Black, on the threads of the current arena. Throws as Engine::score() does, and InputError
  // for an OtherEngine. The flag must outlive the pool.
  std::vector<std::int32_t> score(std::span<const Position> positions, const StopFlag& stop);

  // Nothing if none was expected, and none has started.
  const std::optional<Identity>& identity() const { return identity_; }

  // Tells the engines to end, and returns at once. A later score() starts new ones.
  void dismiss();

 private:
  void on_start(const Identity& identity) override;
  void on_restart(const std::string& line) override;
  void on_database_at_risk() override;

  void end_all();
  // Returns how many are left at the deadline.
  int wait_for_all(Deadline deadline);

  Settings settings_;
  std::optional<Identity> identity_;
  std::mutex identity_mutex_;
  Say say_;
  std::atomic<int> restarts_ = 0;
  std::once_flag mentioned_database_;
  std::deque<Engine> engines_;  // for each slot of the arena, whichever thread is in it
  const StopFlag* stop_ = nullptr;
  std::optional<Deadline> leave_by_;
};

}  // namespace jouseki::engine
