#include "cluster/dealer.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <exception>
#include <utility>

#include "base/progress.h"
#include "base/typed_error.h"

namespace jouseki::cluster {
namespace {

using namespace std::chrono_literals;

// Looking at every rank after every answer would take too long in a large job.
constexpr double kReviewSeconds = 0.05;

class Dealer {
 public:
  Dealer(Roster& roster, Runner& own, StopFlag& stop, const Round& round,
         std::span<const std::uint64_t> tasks)
      : roster_(roster),
        own_(own),
        stop_(stop),
        round_(round),
        tasks_(tasks),
        done_(tasks.size()),
        undone_(tasks.size()),
        hands_(roster.size()) {}

  void run() {
    for (int rank = 1; rank < roster_.size(); ++rank) {
      roster_.assign(rank, {.kind = Order::Kind::brief, .body = round_.briefing});
      hands_[rank].ready = false;
    }
    review();
    for (Backoff backoff(2ms); !over();) {
      const auto reply = next_reply();
      if (reply) guarded([&] { take(*reply); });
      guarded(round_.on_tick);
      if (since_review_.seconds() > kReviewSeconds || (reply && !begun_)) review();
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
  // Tasks are known here by their index in `tasks_`.
  struct Hand {
    bool ready = true;  // It has made its Work.
    std::deque<std::size_t> tasks;
    bool dealt_again = false;
  };

  bool over() const {
    if (!own_.idle()) return false;
    if (undone_ == 0) return true;
    if (!stop_.raised()) return false;
    for (int rank = 1; rank < roster_.size(); ++rank) {
      if (!hands_[rank].tasks.empty() && !roster_.silent(rank)) return false;
    }
    return true;
  }

  void review() {
    since_review_.restart();
    // A leader whose own task will not stop cannot leave the round. It falls silent, so that
    // another rank ends the job.
    const double now = clock_.look();
    if (!stop_.raised() || own_.idle()) unhindered_at_ = now;
    if (now - unhindered_at_ < Roster::kStopSeconds) roster_.watch();
    for (int rank = 1; rank < roster_.size(); ++rank) {
      Hand& hand = hands_[rank];
      const bool silent = roster_.silent(rank);
      if (silent && !hand.dealt_again) {
        again_.insert(again_.end(), hand.tasks.begin(), hand.tasks.end());
      }
      hand.dealt_again = silent;
    }
    begun_ = begun_ || all_ready();
    // Twice, so that every rank has a task before any has a spare.
    for (int pass = 0; pass < 2; ++pass) {
      for (int rank = 0; rank < roster_.size(); ++rank) offer(rank);
    }
  }

  bool all_ready() {
    for (int rank = 1; rank < roster_.size(); ++rank) {
      if (hands_[rank].ready || roster_.silent(rank)) continue;
      if (clock_.look() > roster_.patience() / 2 && !std::exchange(mentioned_wait_, true)) {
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

  // While tasks are plenty a rank holds a spare, so that it waits neither for the leader nor for
  // the disk.
  void offer(int rank) {
    Hand& hand = hands_[rank];
    if (!begun_ || !hand.ready || roster_.silent(rank) || stop_.raised()) return;
    const bool plenty = tasks_.size() - dealt_ > 2 * (hands_.size() - 1);
    if (hand.tasks.size() >= (plenty && (rank != 0 || round_.commits) ? 2 : 1)) return;
    const auto index = draw();
    if (!index) return;
    hand.tasks.push_back(*index);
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
    Hand& hand = hands_[rank];
    if (!std::exchange(hand.ready, true)) return check(reply);
    const std::size_t index = hand.tasks.front();
    hand.tasks.pop_front();
    if (done_[index]) return;
    check(reply);
    if (answer.kind != Answer::Kind::done) return;
    done_[index] = true;
    --undone_;
    round_.on_report(tasks_[index], rank, answer.report);
  }

  // Ends the round unless the answer is `done`.
  void check(const Roster::Reply& reply) {
    const auto& [rank, answer] = reply;
    if (answer.kind == Answer::Kind::done) return;
    if (answer.kind == Answer::Kind::stopped) return stop_.raise();
    const std::string message =
        (roster_.size() > 1 ? roster_.name(rank) + ": " : "") + answer.error;
    if (answer.kind == Answer::Kind::refused) throw TypedError(FromRank(), message);
    throw TypedError<FromRank, Error>({}, message);
  }

  // An exception must not leave the round while the leader's own tasks still use it.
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
  StopFlag& stop_;
  const Round& round_;
  std::span<const std::uint64_t> tasks_;
  std::vector<bool> done_;
  std::size_t undone_;
  std::size_t dealt_ = 0;          // for the first time
  std::deque<std::size_t> again_;  // those of silent ranks
  std::vector<Hand> hands_;        // of each rank
  bool begun_ = false;
  bool mentioned_wait_ = false;
  AttentiveClock clock_;
  double unhindered_at_ = 0;
  Stopwatch since_review_;
  std::exception_ptr failure_;
};

}  // namespace

void deal_round(Roster& roster, Runner& own, StopFlag& stop, const Round& round,
                std::span<const std::uint64_t> tasks) {
  Dealer(roster, own, stop, round, tasks).run();
}

}  // namespace jouseki::cluster
