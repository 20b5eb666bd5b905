// Messages between ranks. This is the only file that knows MPI.
//
// Open MPI spins while it waits, which would take a core from the workers. So nothing here waits
// inside MPI: it asks, and sleeps. Only the start needs every rank. After it no call waits for
// another rank, so one that falls silent holds up nobody.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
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

// One thread at a time may use it.
class Link {
 public:
  // Without MPI there is one rank. With it, the program must end by calling leave().
  explicit Link(bool use_mpi);
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  ~Link();

  int rank() const { return rank_; }
  int ranks() const { return ranks_; }

  // Every rank must call these two. The first gives the cores of each rank on this node, and the
  // second gives rank 0 the bytes of each rank.
  std::vector<CoreSet> node_cores() const;
  std::vector<Bytes> gather(const Bytes& own) const;

  // Returns at once. Messages to one rank arrive in order.
  void send(int to, Bytes body);
  // A message that has arrived, if any has.
  std::optional<Message> receive();

  // Some rank will never end by itself, so leave() has to abort the job.
  static void abandon();

 private:
  struct Mail;

  int rank_ = 0;
  int ranks_ = 1;
  std::unique_ptr<Mail> mail_;  // null without MPI
};

// This process's rank in a job of several. Nothing if it is alone, or has no Link yet.
std::optional<int> own_rank();

// Ends MPI, if it was started. After Link::abandon() that ends every rank, and the launcher exits
// with this status.
void leave(int status);

}  // namespace jouseki::cluster
