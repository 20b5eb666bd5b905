// The link over MPI. No other code calls MPI.
//
// Open MPI spins while it waits, which would take a core from the workers. So once the job has
// started, nothing here waits inside MPI: callers poll, and sleep in between.
#pragma once

#include <memory>
#include <vector>

#include "cluster/cores.h"
#include "cluster/link.h"

namespace jouseki::cluster {

class MpiLink final : public Link {
 public:
  // Without MPI there is one rank. With it, the program must end by calling leave().
  explicit MpiLink(bool use_mpi);
  MpiLink(const MpiLink&) = delete;
  MpiLink& operator=(const MpiLink&) = delete;
  ~MpiLink() override;

  int rank() const { return rank_; }
  int ranks() const override { return ranks_; }

  // These two are collective: every rank must call them, and they may wait for the others. The
  // first gives the cores of each rank on this node. The second gives rank 0 the bytes of each
  // rank.
  std::vector<CoreSet> node_cores() const;
  std::vector<Bytes> gather(const Bytes& own) const;

  void send(int to, Bytes body) override;
  std::optional<Message> receive() override;
  void abandon() override;

 private:
  struct Mail;

  int rank_ = 0;
  int ranks_ = 1;
  std::unique_ptr<Mail> mail_;  // null without MPI
};

}  // namespace jouseki::cluster
