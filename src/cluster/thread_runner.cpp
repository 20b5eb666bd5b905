#include "cluster/thread_runner.h"

#include <thread>
#include <utility>

namespace jouseki::cluster {

ThreadRunner::ThreadRunner(int threads, const StopFlag& stop, Describe describe)
    : stop_(stop),
      describe_(describe),
      limit_(tbb::global_control::max_allowed_parallelism, threads),
      arena_(threads) {}

void ThreadRunner::add(std::function<TaskResult()> task) {
  if (idle()) busy_.restart();
  std::promise<void> turn;
  std::future<void> before = std::exchange(last_turn_, turn.get_future());
  answers_.push_back(std::async(
      std::launch::async,
      [this, task = std::move(task), turn = std::move(turn), before = std::move(before)]() mutable {
        if (before.valid()) before.wait();
        return attempt(task, std::move(turn));
      }));
}

void ThreadRunner::wait(std::chrono::microseconds longest) const {
  if (idle()) return std::this_thread::sleep_for(longest);
  answers_.front().wait_for(longest);
}

std::optional<Answer> ThreadRunner::take_answer() {
  using namespace std::chrono_literals;
  if (idle() || answers_.front().wait_for(0s) != std::future_status::ready) return {};
  Answer answer = answers_.front().get();
  answers_.pop_front();
  answer.busy_us = static_cast<std::uint64_t>(busy_.seconds() * 1e6);
  busy_.restart();
  return answer;
}

Answer ThreadRunner::attempt(const std::function<TaskResult()>& task,
                             std::optional<std::promise<void>> turn) {
  using Kind = Answer::Kind;
  try {
    stop_.check();
    TaskResult result = arena_.execute(task);
    turn.reset();
    if (result.commit) result.commit();
    return {Kind::done, std::move(result.report)};
  } catch (const Stopped&) {
    return {Kind::stopped};
  } catch (const InputError& error) {
    return {.kind = Kind::refused, .error = describe_(error)};
  } catch (const std::bad_alloc&) {
    return {.kind = Kind::failed, .error = "out of memory"};
  } catch (const std::exception& error) {
    return {.kind = Kind::failed, .error = describe_(error)};
  }
}

}  // namespace jouseki::cluster
