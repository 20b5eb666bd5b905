// The leader's view of the ranks: what each holds, and whether it still answers.
//
// A rank is silent when it has left a ping unanswered for too long. Its first thread answers pings
// whatever its task is doing, so a slow task is never taken for silence.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "base/stop.h"
#include "cluster/link.h"
#include "cluster/messages.h"
#include "cluster/work.h"

namespace jouseki::cluster {

// Rank 0 is among the members, but gets no messages and is never silent.
class Roster {
 public:
  // A stop often has a deadline behind it, so ranks get only this long to obey one.
  static constexpr double kStopSeconds = 3;

  struct Reply {
    int rank;
    Answer answer;
  };

  Roster(Link& link, std::vector<Member> members, StopFlag& stop, double patience);

  int size() const { return link_.ranks(); }
  double patience() const { return patience_; }
  std::vector<Member>& members() { return members_; }
  std::string name(int rank) const { return name_of_rank(rank, members_[rank].host); }
  bool silent(int rank) const { return contacts_[rank].silent; }

  // Sends a `brief` or a `task`.
  void assign(int rank, const Order& order);
  // The next answer to one, if any has come.
  std::optional<Reply> receive();
  // The answers that are still due will be dropped when they come.
  void forget_assignments();

  // Pings, warns of ranks that have fallen silent, and passes on a stop. Call it often.
  void watch();
  // Tells the ranks to end, and waits for those that answer. Abandons the link if any does not.
  void dismiss();

 private:
  struct Contact {
    std::size_t due = 0;        // answers
    std::size_t forgotten = 0;  // the first so many of those
    double heard = 0;
    bool pinged = false;
    bool silent = false;
    bool gone = false;
  };

  void ping(int rank);
  void tell_all(Order::Kind kind);
  void give_up_on(int rank, double seconds);

  Link& link_;
  std::vector<Member> members_;
  std::vector<Contact> contacts_;
  StopFlag& stop_;
  double patience_;
  AttentiveClock clock_;
  std::optional<double> stopped_at_;
};

}  // namespace jouseki::cluster
