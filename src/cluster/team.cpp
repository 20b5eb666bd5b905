#include "cluster/team.h"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <unistd.h>

#include <cstdlib>
#include <deque>
#include <exception>
#include <future>
#include <utility>

#include "cluster/link.h"

namespace jouseki::cluster {
namespace {

using namespace std::chrono_literals;

// The leader sends a task's number, or one of these.
constexpr std::uint64_t kStop = ~std::uint64_t{0};
constexpr std::uint64_t kRoundOver = kStop - 1;

// Every task that was handed out gets one answer: its number, its outcome, and a report or message.
enum class Outcome : std::uint8_t { done, stopped, failed, refused };

Bytes attempt(const Work& work, std::uint64_t task, const StopFlag& stop, Team::Describe describe) {
  Packer answer;
  answer.put(task);
  try {
    stop.check();
    const Bytes report = work(task);
    answer.put(Outcome::done).put_list(report);
  } catch (const Stopped&) {
    answer.put(Outcome::stopped);
  } catch (const InputError& error) {
    answer.put(Outcome::refused).put_text(describe(error));
  } catch (const std::bad_alloc&) {
    answer.put(Outcome::failed).put_text("out of memory");
  } catch (const std::exception& error) {
    answer.put(Outcome::failed).put_text(describe(error));
  }
  return answer.take();
}

bool ready(const std::future<Bytes>& answer, std::chrono::microseconds patience) {
  return answer.wait_for(patience) == std::future_status::ready;
}

}  // namespace

struct Team::State {
  State(StopFlag& flag, std::optional<int> wanted, Describe words)
      : stop(flag),
        describe(words),
        node(link.node_cores()),
        threads(wanted.value_or(fair_threads(cores_of(0), node))),
        limit(tbb::global_control::max_allowed_parallelism, threads),
        arena(threads) {}

  std::future<Bytes> start(const Work& work, std::uint64_t task) {
    return std::async(std::launch::async, [this, &work, task] {
      return arena.execute([&] { return attempt(work, task, stop, describe); });
    });
  }

  void serve_round(const Work& work) {
    std::deque<std::uint64_t> held;
    std::future<Bytes> answer;
    for (Backoff backoff(20ms);;) {
      while (const auto message = link.receive()) {
        const auto order = Unpacker(message->body).get<std::uint64_t>();
        if (order == kRoundOver) return;
        if (order == kStop) stop.raise();
        if (order != kStop) held.push_back(order);
      }
      if (!answer.valid() && !held.empty()) {
        answer = start(work, held.front());
        held.pop_front();
      }
      if (!answer.valid()) {
        backoff.sleep();
      } else if (ready(answer, 20ms)) {
        link.send(0, answer.get());
        backoff.restart();
      }
    }
  }

  StopFlag& stop;
  Describe describe;
  Link link;
  std::vector<CoreSet> node;
  int threads;
  tbb::global_control limit;
  tbb::task_arena arena;
};

// The leader's side of one round.
class Team::Dealer {
 public:
  Dealer(State& team, const Round& round, std::span<const std::uint64_t> tasks)
      : team_(team), round_(round), left_(tasks), held_(team.link.ranks()) {}

  void run() {
    for (int pass = 0; pass < 2; ++pass) {
      for (int rank = 0; rank < team_.link.ranks(); ++rank) offer(rank);
    }
    for (Backoff backoff(2ms); unanswered_ > 0;) {
      if (const auto message = next_answer(backoff)) {
        take(*message);
        tick();
        for (int pass = 0; pass < 2; ++pass) offer(message->sender);
        backoff.restart();
      } else {
        tick();
      }
    }
    tell_others(kRoundOver);
    if (failure_) std::rethrow_exception(failure_);
    if (dropped_ || !left_.empty()) throw Stopped();
  }

 private:
  // While tasks are plenty, another rank holds a spare, so that it never waits for the leader.
  void offer(int rank) {
    const int most = rank != 0 && std::ssize(left_) > 2 * std::ssize(held_) ? 2 : 1;
    if (left_.empty() || held_[rank] >= most || team_.stop.raised()) return;
    if (rank == 0) {
      own_ = team_.start(round_.work, left_.front());
    } else {
      team_.link.send(rank, Packer().put(left_.front()).take());
    }
    left_ = left_.subspan(1);
    ++held_[rank];
    ++unanswered_;
  }

  std::optional<Message> next_answer(const Backoff& backoff) {
    if (own_.valid() && ready(own_, 0us)) return Message{0, own_.get()};
    if (auto message = team_.link.receive()) return message;
    if (own_.valid()) {
      own_.wait_for(held_.size() == 1 ? 50ms : backoff.length());
    } else {
      backoff.sleep();
    }
    return {};
  }

  void take(const Message& message) {
    --held_[message.sender];
    --unanswered_;
    guarded([&] {
      Unpacker answer(message.body);
      const auto task = answer.get<std::uint64_t>();
      switch (answer.get<Outcome>()) {
        case Outcome::done:
          return round_.on_report(task, answer.get_list<std::uint8_t>());
        case Outcome::stopped:
          dropped_ = true;
          return team_.stop.raise();
        case Outcome::failed:
          throw Error(answer.get_text());
        case Outcome::refused:
          throw InputError(answer.get_text());
      }
    });
  }

  void tick() {
    guarded(round_.on_tick);
    if (team_.stop.raised() && !std::exchange(stopping_, true)) tell_others(kStop);
  }

  // An exception must not leave the round while other ranks are in it, or they would wait for ever.
  template <class Action>
  void guarded(const Action& action) {
    try {
      action();
    } catch (...) {
      if (!failure_) failure_ = std::current_exception();
      team_.stop.raise();
    }
  }

  void tell_others(std::uint64_t order) {
    for (int rank = 1; rank < team_.link.ranks(); ++rank) {
      team_.link.send(rank, Packer().put(order).take());
    }
  }

  State& team_;
  const Round& round_;
  std::span<const std::uint64_t> left_;
  std::vector<int> held_;  // by each rank
  std::size_t unanswered_ = 0;
  std::future<Bytes> own_;
  std::exception_ptr failure_;
  bool dropped_ = false;
  bool stopping_ = false;
};

Team::Team(StopFlag& stop, std::optional<int> threads, Describe describe)
    : state_(std::make_unique<State>(stop, threads, describe)) {}

Team::~Team() {
  Bytes no_more_rounds;
  if (leads()) state_->link.broadcast(no_more_rounds);
}

bool Team::leads() const { return state_->link.rank() == 0; }
int Team::ranks() const { return state_->link.ranks(); }
int Team::threads() const { return state_->threads; }
StopFlag& Team::stop() const { return state_->stop; }

int Team::idle_cores() const {
  // Only mpirun binds its ranks more tightly than the allocation that it runs in.
  if (std::getenv("OMPI_COMM_WORLD_RANK") == nullptr) return 0;
  return cluster::idle_cores(cores_of(::getppid()), state_->node);
}

void Team::deal(const Round& round, std::span<const std::uint64_t> tasks) {
  if (tasks.empty()) return;
  Bytes briefing = round.briefing;
  state_->link.broadcast(briefing);
  Dealer(*state_, round, tasks).run();
}

void Team::serve(const std::function<Work(ByteView briefing)>& make_work) {
  while (true) {
    Bytes briefing;
    state_->link.broadcast(briefing);
    if (briefing.empty()) return;
    // Made within the first task, so that a failure reaches the leader like any other.
    Work work;
    state_->serve_round([&](std::uint64_t task) {
      if (!work) work = make_work(briefing);
      return work(task);
    });
  }
}

}  // namespace jouseki::cluster
