// The leader's view of the other ranks: how many answers each owes, and whether it still answers.
//
// A rank is silent when the leader has heard nothing from it for `patience` seconds. The leader
// pings a quiet rank, and the rank's main thread answers while its task runs, so a slow task is not
// taken for silence.
#pragma once

#include <optional>
#include <vector>

#include "base/stop.h"
#include "cluster/clock.h"
#include "cluster/link.h"
#include "cluster/messages.h"
#include "cluster/work.h"

namespace jouseki::cluster {

// Rank 0 is among the members, but gets no messages and is never silent.
class Roster {
 public:
  // A scheduler that asks a job to stop often kills it soon after. So a rank that still owes an
  // answer this long after a stop counts as silent, whatever the patience.
  static constexpr double kStopSeconds = 3;

  struct Reply {
    int rank;
    Answer answer;
  };

  Roster(Link& link, Clock& clock, std::vector<Member> members, StopFlag& stop, double patience);

  int size() const { return link_.ranks(); }
  double patience() const { return patience_; }
  std::vector<Member>& members() { return members_; }
  std::string name(int rank) const { return name_of_rank(rank, members_[rank].host); }
  bool silent(int rank) const { return contacts_[rank].silent; }

  // Sends an order that has to be answered.
  void assign(int rank, const Order& order);
  // The next answer to such an order, if any has come. Other messages are handled here.
  std::optional<Reply> receive();
  // Returns whether the answer is `done`. If the rank has stopped it raises the stop flag, and if
  // the rank has failed it throws that error.
  bool check(const Reply& reply) const;
  // The answers that are still due will be dropped when they come.
  void forget_assignments();

  // Pings, warns of ranks that have fallen silent, and passes on a stop. Call it often.
  void watch();
  // Tells the ranks to end, and waits until each has said goodbye or is silent. If a goodbye is
  // missing then, it abandons the link.
  void dismiss();

 private:
  struct Contact {
    std::size_t due = 0;        // how many answers the rank owes
    std::size_t forgotten = 0;  // how many of the next answers belong to rounds that are over
    double heard = 0;           // when its last message came, by `awake_`
    bool pinged = false;        // It owes a pong.
    bool silent = false;
    bool gone = false;  // It has said goodbye.
  };

  void ping(int rank);
  void tell_all(Order::Kind kind);
  void give_up_on(int rank, double seconds);

  Link& link_;
  Clock& clock_;
  std::vector<Member> members_;
  std::vector<Contact> contacts_;
  StopFlag& stop_;
  double patience_;
  AwakeTime awake_;
  std::optional<double> stopped_at_;
};

}  // namespace jouseki::cluster
