#include "cluster/server.h"

#include <future>
#include <utility>

#include "base/isa.h"

namespace jouseki::cluster {
namespace {

using namespace std::chrono_literals;

// A busy file system can hold a sound task for many seconds, so work gets longer than messages.
constexpr double kStuckInPatience = 5;
// In seconds. It is a little more than an engine gets to end.
constexpr double kLongestClearing = 70;

}  // namespace

Server::Server(Link& link, Runner& runner, StopFlag& stop, MakeWork make_work, double patience)
    : link_(link),
      runner_(runner),
      stop_(stop),
      make_work_(std::move(make_work)),
      patience_(patience),
      backoff_(5ms) {}

// Work may own programs that save a file as they end. Meanwhile pongs keep the leader waiting,
// since the launcher would kill them once it had left.
Server::~Server() {
  if (!runner_.idle()) stop_.raise();
  runner_.drain();
  const auto cleared = std::async(std::launch::async, [this] { work_ = nullptr; });
  for (const Stopwatch clock; cleared.wait_for(100ms) != std::future_status::ready;) {
    link_.receive();  // which lets MPI move what was sent
    if (clock.seconds() < kLongestClearing) send({Answer::Kind::pong});
  }
}

bool Server::step() {
  while (const auto message = link_.receive()) {
    obey(Order::unpack(message->body));
    leader_heard_ = clock_.look();
  }
  if (dismissed_) return false;
  if (stop_.raised() && !std::exchange(stop_is_known_, true)) send({Answer::Kind::stopping});
  if (owes_pong_) leader_heard_ = clock_.look();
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
        best_isa();  // which refuses a setting that this node cannot follow
        work_ = make_work_(briefing);
        return TaskResult();
      });
    case Order::Kind::task:
      return runner_.add([this, task = order.task] { return work_(task); });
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
  const double now = clock_.look();
  if (stop_.was_checked() || runner_.idle()) work_seen_ = now;
  return now - work_seen_ > kStuckInPatience * patience_;
}

}  // namespace jouseki::cluster
