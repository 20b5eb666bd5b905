#include "cluster/dealer.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <exception>
#include <utility>

#include "base/progress.h"

namespace jouseki::cluster {
namespace {

using namespace std::chrono_literals;

// A review visits every rank. In a large job that takes too long to do after every answer, so
// reviews are this far apart.
constexpr double kReviewSeconds = 0.05;

class Dealer {
 public:
  Dealer(Roster& roster, Runner& own, Clock& clock, StopFlag& stop, const Round& round,
         std::span<const std::uint64_t> tasks)
      : roster_(roster),
        own_(own),
        clock_(clock),
        stop_(stop),
        round_(round),
        tasks_(tasks),
        done_(tasks.size()),
        undone_(tasks.size()),
        ranks_(roster.size()),
        awake_(clock) {}

  void run() {
    for (int rank = 1; rank < roster_.size(); ++rank) {
      roster_.assign(rank, {.kind = Order::Kind::brief, .body = round_.briefing});
      ranks_[rank].ready = false;
    }
    review();
    for (Backoff backoff(clock_, 2ms); !over();) {
      const auto reply = next_reply();
      if (reply) guarded([&] { take(*reply); });
      guarded(round_.on_tick);
      if (clock_.now() - reviewed_at_ > kReviewSeconds || (reply && !begun_)) review();
      if (reply) {
        fill(reply->rank);
        backoff.restart();
      } else {
        own_.wait(roster_.size() == 1 ? 50ms : backoff.length());
      }
    }
    roster_.forget_assignments();
    if (failure_) std::rethrow_exception(failure_);
    if (undone_ > 0) throw Stopped();
  }

 private:
  struct RankState {
    bool ready = true;              // It has made its Work.
    std::deque<std::size_t> tasks;  // those that it has not answered, as indices into `tasks_`
    bool dealt_again = false;       // It is silent, and its tasks have been added to `again_`.
  };

  bool over() const {
    if (!own_.idle()) return false;
    if (undone_ == 0) return true;
    if (!stop_.raised()) return false;
    for (int rank = 1; rank < roster_.size(); ++rank) {
      if (!ranks_[rank].tasks.empty() && !roster_.silent(rank)) return false;
    }
    return true;
  }

  void review() {
    reviewed_at_ = clock_.now();
    // The leader cannot leave the round while its own task runs. If that task ignores a stop, the
    // leader ceases to ping. The other ranks then find the leader silent, and abort the job.
    const double now = awake_.seconds();
    if (!stop_.raised() || own_.idle()) unhindered_at_ = now;
    if (now - unhindered_at_ < Roster::kStopSeconds) roster_.watch();
    for (int rank = 1; rank < roster_.size(); ++rank) {
      RankState& state = ranks_[rank];
      const bool silent = roster_.silent(rank);
      if (silent && !state.dealt_again) {
        again_.insert(again_.end(), state.tasks.begin(), state.tasks.end());
      }
      state.dealt_again = silent;
    }
    begun_ = begun_ || all_ready();
    // A pass gives each rank at most one task, so every rank has a task before any has a spare.
    for (int pass = 0; pass < 2; ++pass) {
      for (int rank = 0; rank < roster_.size(); ++rank) offer(rank);
    }
  }

  bool all_ready() {
    for (int rank = 1; rank < roster_.size(); ++rank) {
      if (ranks_[rank].ready || roster_.silent(rank)) continue;
      if (awake_.seconds() > roster_.patience() / 2 && !std::exchange(mentioned_wait_, true)) {
        say(fmt::format("Waiting for {} to find the job's files.", roster_.name(rank)));
      }
      return false;
    }
    return true;
  }

  void fill(int rank) {
    offer(rank);
    offer(rank);
  }

  // Gives the rank one more task, if it has room. While many tasks are left, a rank holds a spare,
  // which it can start without waiting for a message or for a commit. The leader waits for no
  // message, so it holds a spare only if results have a commit.
  void offer(int rank) {
    RankState& state = ranks_[rank];
    if (!begun_ || !state.ready || roster_.silent(rank) || stop_.raised()) return;
    const bool plenty = tasks_.size() - dealt_ > 2 * (ranks_.size() - 1);
    if (state.tasks.size() >= (plenty && (rank != 0 || round_.commits) ? 2 : 1)) return;
    const auto index = draw();
    if (!index) return;
    state.tasks.push_back(*index);
    const std::uint64_t task = tasks_[*index];
    if (rank == 0) {
      own_.add([this, task] { return round_.work(task); });
    } else {
      roster_.assign(rank, {Order::Kind::task, task});
    }
  }

  std::optional<std::size_t> draw() {
    while (!again_.empty()) {
      const std::size_t index = again_.front();
      again_.pop_front();
      if (!done_[index]) return index;
    }
    if (dealt_ == tasks_.size()) return {};
    return dealt_++;
  }

  std::optional<Roster::Reply> next_reply() {
    std::optional<Answer> answer = own_.take_answer();
    if (!answer) return roster_.receive();
    roster_.members()[0].busy_seconds += static_cast<double>(answer->busy_us) / 1e6;
    return Roster::Reply{0, std::move(*answer)};
  }

  void take(const Roster::Reply& reply) {
    const auto& [rank, answer] = reply;
    RankState& state = ranks_[rank];
    // A rank's first answer in a round is to the briefing.
    if (!std::exchange(state.ready, true)) {
      roster_.check(reply);
      return;
    }
    const std::size_t index = state.tasks.front();
    state.tasks.pop_front();
    if (done_[index] || !roster_.check(reply)) return;
    done_[index] = true;
    --undone_;
    round_.on_report(tasks_[index], rank, answer.report);
  }

  // The leader's running tasks refer to `round_`, so no exception may leave run() before they end.
  // The first one is kept for run() to throw later, and every rank is told to stop.
  template <class Action>
  void guarded(const Action& action) {
    try {
      action();
    } catch (...) {
      if (!failure_) failure_ = std::current_exception();
      stop_.raise();
    }
  }

  Roster& roster_;
  Runner& own_;
  Clock& clock_;
  StopFlag& stop_;
  const Round& round_;
  std::span<const std::uint64_t> tasks_;
  std::vector<bool> done_;
  std::size_t undone_;
  std::size_t dealt_ = 0;          // how many tasks have gone out at least once
  std::deque<std::size_t> again_;  // the tasks of silent ranks, to be dealt again
  std::vector<RankState> ranks_;
  bool begun_ = false;
  bool mentioned_wait_ = false;
  AwakeTime awake_;
  double unhindered_at_ = 0;  // when the leader was last not waiting for its own task to stop
  double reviewed_at_ = 0;    // by `clock_`
  std::exception_ptr failure_;
};

}  // namespace

void deal_round(Roster& roster, Runner& own, Clock& clock, StopFlag& stop, const Round& round,
                std::span<const std::uint64_t> tasks) {
  Dealer(roster, own, clock, stop, round, tasks).run();
}

}  // namespace jouseki::cluster
