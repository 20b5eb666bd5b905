// A clock, a link and a runner that need no real time, no MPI and no threads.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <deque>
#include <functional>
#include <map>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "base/stop.h"
#include "cluster/clock.h"
#include "cluster/link.h"
#include "cluster/runner.h"

namespace jouseki::cluster {

// Time passes only while the code under test sleeps, and every sleep lasts one tick.
class FakeClock final : public Clock {
 public:
  static constexpr double kTick = 1.0 / 64;  // Sums of this are exact.

  // What the other ranks do in each tick. Their own sleeps take no time.
  std::function<void()> meanwhile = [] {};

  double now() const override { return now_; }

  void sleep(std::chrono::microseconds /*length*/) override {
    constexpr double kLongestTest = 1000;
    if (now_ > kLongestTest) throw std::logic_error("the code under test waits for ever");
    if (std::exchange(ticking_, true)) return;
    now_ += kTick;
    while (!events_.empty() && events_.begin()->first <= now_) {
      events_.extract(events_.begin()).mapped()();
    }
    meanwhile();
    ticking_ = false;
  }

  void at(double time, std::function<void()> event) { events_.emplace(time, std::move(event)); }
  // Lets time pass in which nothing runs.
  void suspend(double seconds) { now_ += seconds; }

 private:
  double now_ = 0;
  bool ticking_ = false;
  std::multimap<double, std::function<void()>> events_;
};

// Like MPI, it keeps the order of messages only between one sender and one receiver.
class FakeNetwork {
 public:
  FakeNetwork(const Clock& clock, int ranks) : clock_(clock), inboxes_(ranks) {}

  std::function<double()> delay = [] { return 0.0; };

  int ranks() const { return static_cast<int>(inboxes_.size()); }

  void send(int from, int to, Bytes body) {
    double& arrival = last_arrival_[{from, to}];
    arrival = std::max(arrival, clock_.now() + delay());
    inboxes_[to].emplace(arrival, Message{from, std::move(body)});
  }

  std::optional<Message> receive(int rank) {
    auto& inbox = inboxes_[rank];
    if (inbox.empty() || inbox.begin()->first > clock_.now()) return {};
    return std::move(inbox.extract(inbox.begin()).mapped());
  }

 private:
  const Clock& clock_;
  std::vector<std::multimap<double, Message>> inboxes_;  // by time of arrival
  std::map<std::pair<int, int>, double> last_arrival_;
};

class FakeLink final : public Link {
 public:
  FakeLink(FakeNetwork& network, int rank) : network_(network), rank_(rank) {}

  bool abandoned = false;

  int ranks() const override { return network_.ranks(); }
  void send(int to, Bytes body) override { network_.send(rank_, to, std::move(body)); }
  std::optional<Message> receive() override { return network_.receive(rank_); }
  void abandon() override { abandoned = true; }

 private:
  FakeNetwork& network_;
  int rank_;
};

// It calls a task when the task's turn comes, and holds back the answer for as long as the task has
// asked with spend(). Meanwhile it checks the stop flag, as real work does.
class FakeRunner final : public Runner {
 public:
  FakeRunner(Clock& clock, const StopFlag& stop) : clock_(clock), stop_(stop) {}

  bool checks_stop = true;
  int added = 0;

  void spend(double seconds) { ends_ = clock_.now() + seconds; }
  std::size_t held() const { return tasks_.size(); }

  void add(std::function<TaskResult()> task) override {
    ++added;
    tasks_.push_back(std::move(task));
    if (tasks_.size() == 1) start();
  }
  bool idle() const override { return tasks_.empty(); }
  void wait(std::chrono::microseconds longest) const override { clock_.sleep(longest); }
  void drain() override { tasks_.clear(); }

  std::optional<Answer> take_answer() override {
    if (idle()) return {};
    if (clock_.now() < ends_) {
      if (!checks_stop) return {};
      try {
        stop_.check();
        return {};
      } catch (const Stopped&) {
        answer_ = {Answer::Kind::stopped};
      }
    }
    Answer answer = answer_;
    answer.busy_us = static_cast<std::uint64_t>((clock_.now() - began_) * 1e6);
    tasks_.pop_front();
    if (!idle()) start();
    return answer;
  }

 private:
  void start() {
    began_ = ends_ = clock_.now();
    try {
      stop_.check();
      answer_ = {Answer::Kind::done, tasks_.front()().report};
    } catch (const Stopped&) {
      answer_ = {Answer::Kind::stopped};
    } catch (const InputError& error) {
      answer_ = {.kind = Answer::Kind::refused, .error = error.what()};
    } catch (const Error& error) {
      answer_ = {.kind = Answer::Kind::failed, .error = error.what()};
    }
  }

  Clock& clock_;
  const StopFlag& stop_;
  std::deque<std::function<TaskResult()>> tasks_;
  Answer answer_{};  // of the oldest task
  double began_ = 0;
  double ends_ = 0;
};

// Captures standard error while it lives.
class Warnings {
 public:
  Warnings() { ::testing::internal::CaptureStderr(); }
  Warnings(const Warnings&) = delete;
  Warnings& operator=(const Warnings&) = delete;
  ~Warnings() { ::testing::internal::GetCapturedStderr(); }

  // What was printed since the last call.
  std::string take() {
    std::string text = ::testing::internal::GetCapturedStderr();
    ::testing::internal::CaptureStderr();
    return text;
  }
};

// Rank 0 is on "node0", and so on.
inline std::vector<Member> fake_members(int ranks) {
  std::vector<Member> members(ranks);
  for (int rank = 0; rank < ranks; ++rank) members[rank].host = "node" + std::to_string(rank);
  return members;
}

}  // namespace jouseki::cluster
