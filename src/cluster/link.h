// Messages between the ranks of a job. The program sends them through MpiLink, and a test supplies
// a link of its own.
#pragma once

#include <optional>

#include "base/bytes.h"

namespace jouseki::cluster {

struct Message {
  int sender;
  Bytes body;
};

// No call waits for another rank, so a rank that falls silent holds up nobody. Only one thread at a
// time may use a link.
class Link {
 public:
  virtual ~Link() = default;

  virtual int ranks() const = 0;
  // Messages to one rank arrive in the order in which they were sent.
  virtual void send(int to, Bytes body) = 0;
  // A message that has arrived, if any has.
  virtual std::optional<Message> receive() = 0;
  // Records that some rank will never end by itself, so that leave() has to abort the job.
  virtual void abandon() = 0;
};

// This process's rank in a job of several. Nothing if it is alone, or has not started MPI yet.
std::optional<int> own_rank();

// Ends MPI, if it was started. If the link was abandoned, this aborts every rank, and the launcher
// exits with `status`.
void leave(int status);

}  // namespace jouseki::cluster
