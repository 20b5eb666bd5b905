// Engines that work on whatever the page last asked about, while the page goes on being answered.
//
// The searcher has a thread, and a copy of the scores, to itself. It hands on each new score as
// news, so neither side ever waits for the other's solver.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <unordered_set>
#include <vector>

#include "game/asking/prover.h"
#include "scoring/store.h"

namespace jouseki::explore {

struct EngineSetup {
  engine::Settings settings;  // with the usual effort
  scoring::Store store;
  int engines;
};

struct Question {
  game::Trust trust;  // Its `enough` is the effort to search with.
  std::function<void(const game::Supply&)> ask;
};

struct Task {
  std::string name;                 // that tells it from any other
  std::vector<Question> questions;  // in order
  // A poll asks how a task stands. Unlike a click, it takes the engines from no other task.
  bool is_poll;
};

class Searcher : private scores::Oracle {
 public:
  struct Status {
    bool is_searching;  // Whether the task is under way, or waits for its turn.
    std::string error;  // with which it ended, if any
    std::uint64_t scored;
    scores::Origin origin;  // of all the store's scores
  };
  struct News {
    std::vector<scores::Entry> entries;
    Status status;  // If it is not searching, no more scores will come for the task.
  };

  // Throws InputError if the store's scores are another engine's.
  Searcher(EngineSetup setup, scores::Table scores);
  // Every score that an engine has finished is saved.
  ~Searcher() override;

  // Turns to the task unless that is done, and returns at once with the scores that are new. A task
  // that has failed is tried again, but not for a poll.
  News attend_to(Task task);

 private:
  struct Engines;
  struct Interrupted {};

  std::size_t engines() const override { return setup_.engines; }
  std::size_t capacity() const override;
  void ask(std::span<const Key> positions) override;
  std::vector<scores::Entry> collect() override;

  void work();
  void pursue(const std::vector<Question>& questions);
  void check_not_interrupted();
  void dismiss_engines();
  void publish(std::span<const scores::Entry> entries);

  // These belong to the thread.
  EngineSetup setup_;
  scores::Table scores_;
  std::unique_ptr<Engines> engines_;  // for the effort in the setup, once they have been needed
  std::unordered_set<Key> awaited_;

  std::mutex mutex_;  // for all that follows
  std::condition_variable has_task_;
  std::optional<std::string> current_;         // the task that is under way, or is next
  std::optional<std::vector<Question>> next_;  // its questions, until the thread takes them
  std::map<std::string, std::string> ended_;   // tasks, each with its error
  bool is_ending_ = false;
  std::vector<scores::Entry> news_;
  std::uint64_t scored_ = 0;
  scores::Origin origin_;

  std::thread thread_;
};

}  // namespace jouseki::explore
