#include "cluster/server.h"

#include <future>
#include <utility>

#include "base/isa.h"
#include "base/stopwatch.h"

namespace jouseki::cluster {
namespace {

using namespace std::chrono_literals;

// Work is stuck when it has not checked the stop flag for this many times the patience. The factor
// is there because a busy file system can block a healthy task for many seconds.
constexpr double kStuckInPatience = 5;
// For at most this many seconds a rank keeps the leader waiting while it destroys its Work. That
// is a little longer than an engine is given to exit.
constexpr double kLongestClearing = 70;

}  // namespace

Server::Server(Link& link, Runner& runner, Clock& clock, StopFlag& stop, Duties duties,
               double patience)
    : link_(link),
      runner_(runner),
      stop_(stop),
      duties_(std::move(duties)),
      patience_(patience),
      backoff_(clock, 5ms),
      awake_(clock) {}

// The Work or the Service may own engines, which save a file as they exit. If the leader took this
// rank for silent and aborted the job, the launcher would kill them. So the rank sends pongs until
// they are gone.
Server::~Server() {
  if (!runner_.idle()) stop_.raise();
  runner_.drain();
  const auto cleared = std::async(std::launch::async, [this] {
    work_ = nullptr;
    duties_.service = nullptr;
  });
  for (const Stopwatch clock; cleared.wait_for(100ms) != std::future_status::ready;) {
    link_.receive();  // MPI delivers the pongs only while it is being called.
    if (clock.seconds() < kLongestClearing) send({Answer::Kind::pong});
  }
}

bool Server::step() {
  while (const auto message = link_.receive()) {
    obey(Order::unpack(message->body));
    leader_heard_ = awake_.seconds();
  }
  if (dismissed_) return false;
  if (stop_.raised() && !std::exchange(stop_is_known_, true)) send({Answer::Kind::stopping});
  if (owes_pong_) leader_heard_ = awake_.seconds();
  if (!stuck() && std::exchange(owes_pong_, false)) send({Answer::Kind::pong});
  if (const auto answer = runner_.take_answer()) {
    send(*answer);
    backoff_.restart();
  } else {
    runner_.wait(backoff_.length());
  }
  return true;
}

void Server::obey(Order order) {
  switch (order.kind) {
    case Order::Kind::brief:
      return runner_.add([this, briefing = std::move(order.body)] {
        best_isa();  // This throws if the node cannot run the instruction set that was asked for.
        work_ = duties_.make_work(briefing);
        return TaskResult();
      });
    case Order::Kind::task:
      return runner_.add([this, task = order.task] { return work_(task); });
    case Order::Kind::request:
      return runner_.add(
          [this, request = std::move(order.body)] { return TaskResult{duties_.service(request)}; });
    case Order::Kind::ping:
      leader_host_ = Unpacker(order.body).get_text();
      owes_pong_ = true;
      return;
    case Order::Kind::stop:
      stop_is_known_ = true;
      return stop_.raise();
    case Order::Kind::dismiss:
      dismissed_ = true;
  }
}

bool Server::stuck() {
  const double now = awake_.seconds();
  if (stop_.was_checked() || runner_.idle()) work_seen_ = now;
  return now - work_seen_ > kStuckInPatience * patience_;
}

}  // namespace jouseki::cluster
