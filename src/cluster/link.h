// Messages between ranks. This is the only file that knows MPI.
//
// Open MPI spins while it waits, which would take a core from the workers. So nothing here waits
// inside MPI: it asks, and sleeps. Without a launcher there is one rank, and MPI is never started.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <vector>

#include "base/bytes.h"
#include "base/stopwatch.h"
#include "cluster/cores.h"

namespace jouseki::cluster {

// How long to sleep between two looks for a message: a small part of the wait so far.
class Backoff {
 public:
  explicit Backoff(std::chrono::microseconds longest) : longest_(longest) {}

  std::chrono::microseconds length() const;
  void sleep() const;
  void restart() { waited_.restart(); }

 private:
  std::chrono::microseconds longest_;
  Stopwatch waited_;
};

struct Message {
  int sender;
  Bytes body;
};

// Only the thread that made it may use it.
class Link {
 public:
  Link();
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  ~Link();

  int rank() const { return rank_; }
  int ranks() const { return ranks_; }

  // The cores of each rank on this node. Every rank must call it.
  std::vector<CoreSet> node_cores() const;

  // Returns at once. Messages to one rank arrive in order.
  void send(int to, Bytes body);
  // A message that has arrived, if any has.
  std::optional<Message> receive() const;
  // Gives every rank the bytes of rank 0. Every rank must call it.
  void broadcast(Bytes& bytes) const;

 private:
  struct Outbox;

  int rank_ = 0;
  int ranks_ = 1;
  std::unique_ptr<Outbox> outbox_;  // null without MPI
};

}  // namespace jouseki::cluster
