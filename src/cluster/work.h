// The types with which a caller gives work to a Team.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <string>

#include "base/bytes.h"

namespace jouseki::cluster {

struct TaskResult {
  Bytes report;  // for the leader
  // The rest of the task, if it only waits for the disk. The rank's next task runs meanwhile.
  std::function<void()> commit{};
};

// Does a task. It may use TBB, and must check the stop flag often: work that does not is taken to
// be stuck. It may be done twice, on different ranks and at the same time.
using Work = std::function<TaskResult(std::uint64_t task)>;
// Throws InputError if this rank cannot take part.
using MakeWork = std::function<Work(ByteView briefing)>;

// Replies to a request of the leader's. This is for work that is not known in advance, and so
// cannot be numbered. As Work does, it must check the stop flag often.
using Service = std::function<Bytes(ByteView request)>;

// What a rank does for the leader. It needs only the part that the leader will call on.
struct Duties {
  MakeWork make_work{};
  Service service{};
};

// Turns an error into its message. Only text travels to the leader, so this is called on the rank
// where the error happened.
using Describe = std::string (*)(const std::exception&);

// The cause of an error whose message already names the rank and its host.
struct FromRank {};

// One round of tasks.
struct Round {
  Bytes briefing;  // from which the other ranks make their Work
  Work work;       // the leader's own
  std::function<void(std::uint64_t task, int rank, ByteView report)> on_report;  // once a task
  std::function<void()> on_tick;  // after each report, and several times a second
  bool commits = false;           // Results have a commit.
};

// A rank, as the leader knows it.
struct Member {
  std::string host;
  int threads = 0;
  std::string isa;
  double busy_seconds = 0;
};

// Such as "rank 2 on node03".
inline std::string name_of_rank(int rank, const std::string& host) {
  return "rank " + std::to_string(rank) + " on " + host;
}

}  // namespace jouseki::cluster
