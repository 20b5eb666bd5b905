// What it costs the leader to hand a task to another rank and take its report. Run it under mpirun
// with two ranks. It prints the processor seconds of the leader's first thread for each task.
#include <atomic>
#include <iostream>
#include <numeric>
#include <thread>

#include "cluster/link.h"
#include "cluster/team.h"
#include "cpu_time.h"

namespace {

using namespace jouseki;

void measure() {
  StopFlag stop;
  cluster::Team team(stop, {.threads = 1});
  if (team.ranks() < 2) throw Error("run this under mpirun with two ranks");
  if (!team.leads()) {
    team.serve([](ByteView) -> cluster::Work {
      return [](std::uint64_t) { return cluster::TaskResult(); };
    });
    return;
  }
  std::vector<std::uint64_t> tasks(20'000);
  std::iota(tasks.begin(), tasks.end(), 0);
  std::atomic<std::size_t> reports = 0;
  // The leader's own task lasts until the end, so that all the others go over MPI.
  const auto linger = [&](std::uint64_t) {
    while (reports + 1 < tasks.size()) std::this_thread::sleep_for(std::chrono::milliseconds(10));
    return cluster::TaskResult();
  };
  const double start = thread_seconds();
  team.deal({{1}, linger, [&](std::uint64_t, int, ByteView) { ++reports; }, [] {}}, tasks);
  std::cout << (thread_seconds() - start) / static_cast<double>(tasks.size()) << '\n';
}

}  // namespace

int main() try {
  measure();
  cluster::leave(0);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
