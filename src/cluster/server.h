// What every rank but the leader does: it carries out the leader's orders.
#pragma once

#include "base/stop.h"
#include "cluster/clock.h"
#include "cluster/link.h"
#include "cluster/runner.h"

namespace jouseki::cluster {

class Server {
 public:
  Server(Link& link, Runner& runner, Clock& clock, StopFlag& stop, Duties duties, double patience);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  // Drops the tasks that are left, the work and the service.
  ~Server();

  // Takes the orders that have come, and sends what is due, or else waits a moment. Returns false
  // once the rank is dismissed.
  bool step();
  // Whether the leader has said nothing for `patience` seconds. The leader sends no ping while it
  // waits for a pong, so the time in which this rank owes one does not count.
  bool leader_is_silent() { return awake_.seconds() - leader_heard_ > patience_; }
  // The name comes with each ping. Before the first ping this is a placeholder.
  const std::string& leader_host() const { return leader_host_; }

 private:
  void obey(Order order);
  bool stuck();
  void send(const Answer& answer) { link_.send(0, answer.pack()); }

  Link& link_;
  Runner& runner_;
  StopFlag& stop_;
  Duties duties_;
  double patience_;
  Work work_;  // Only the runner's tasks use it, one at a time.
  Backoff backoff_;
  AwakeTime awake_;
  std::string leader_host_ = "its host";
  double leader_heard_ = 0;
  double work_seen_ = 0;
  bool owes_pong_ = false;
  bool stop_is_known_ = false;  // The leader knows that this rank is stopping.
  bool dismissed_ = false;
};

}  // namespace jouseki::cluster
