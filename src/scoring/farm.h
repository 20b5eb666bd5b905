// A farm is all the engines of a job, on all its ranks, as one oracle for the leader.
//
// Every rank has a queue, which the leader keeps just full enough that no engine waits. A longer
// queue would cost questions, as each would be chosen with less known. The leader has one request
// under way to each rank that owes scores. The request brings new positions, and its reply brings
// whatever scores are ready, so there are no rounds.
//
// The positions of a rank that falls silent go to the others. Only the leader writes to the store,
// so the other ranks need no shared folder.
#pragma once

#include <cstdint>
#include <deque>
#include <unordered_set>
#include <vector>

#include "cluster/team.h"
#include "scores/oracle.h"
#include "scoring/farm_messages.h"
#include "scoring/store.h"

namespace jouseki::scoring {

class Farm : public scores::Oracle {
 public:
  // For the leader. If the store has an engine, this starts one to see that it is the same, and
  // throws InputError if it is not. The team and the store must outlive the farm.
  Farm(cluster::Team& team, const engine::Settings& settings, Store& store);

  std::size_t engines() const override;
  std::size_t capacity() const override;
  void ask(std::span<const Key> positions) override;
  // Adds the scores to the store too. Throws Stopped, and the error of any engine that fails.
  std::vector<scores::Entry> collect() override;

  // Call it at the end, even after an error. It stops any search, and saves every score that an
  // engine has finished. Returns those that collect() has not.
  std::vector<scores::Entry> close();

  // How many scores the engines have given.
  std::uint64_t scored() const { return scored_; }
  // The time that the engines have spent on those, in all.
  double engine_seconds() const { return engine_seconds_; }

 private:
  struct Rank {
    std::size_t engines;
    std::unordered_set<Key> owed{};
    std::vector<Key> unsent{};  // those of them that it has not heard of
    bool is_briefed = false;
    bool owes_reply = false;
    bool is_silent = false;
    bool is_admitted = false;  // Its engine is known to be the store's.
  };

  double seconds_per_score() const;
  std::size_t capacity_of(const Rank& rank) const;
  void hand_out();
  void send(int number);
  void gather_own(std::chrono::duration<double> longest);
  void gather_replies();
  void accept(int number, const FarmReply& reply);
  void notice_silence();

  cluster::Team& team_;
  FarmRequest::Briefing briefing_;
  Store& store_;
  Queue own_;
  std::vector<Rank> ranks_;
  std::deque<Key> backlog_;  // No rank has had room for these.
  std::vector<scores::Entry> arrived_;
  std::uint64_t scored_ = 0;
  double engine_seconds_ = 0;
};

// For the other ranks. Returns when the leader's team ends.
void serve_farm(cluster::Team& team);

}  // namespace jouseki::scoring
