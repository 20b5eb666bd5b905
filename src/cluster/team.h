// Hands numbered tasks to ranks as they become free, or carries the leader's requests to them. It
// knows nothing of what either computes.
//
// Rank 0 leads: it alone runs the program's logic and prints, so an error anywhere is one exception
// there, and cannot leave ranks waiting for each other. The other ranks serve. Every rank, the
// leader too, works on other threads, while its main thread polls for messages.
#pragma once

#include <cstdint>
#include <exception>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/stop.h"
#include "cluster/work.h"

namespace jouseki::cluster {

// The cause of a refusal: the processes that a launcher started cannot form one job.
struct NoTeam {};

struct TeamOptions {
  static constexpr int kMaxThreads = 4096;

  std::optional<int> threads{};  // By default a rank takes its fair share of its node's cores.
  double patience = 10;          // the seconds after which a rank that has not answered is silent
  // The seconds after which the job should be over. Keeping to it is the caller's task. The Team
  // uses it only to end a job whose leader is silent, or in which some rank never starts.
  std::optional<double> time_limit{};
  bool use_mpi = true;  // MPI is used only if a launcher started this process.
  // Whether to work alone, and not refuse, if the launcher started ranks that MPI cannot find.
  bool may_be_alone = false;
  std::string purpose{};  // What the job is for. All ranks must have been started for the same.
  Describe describe = [](const std::exception& error) { return std::string(error.what()); };
};

// A rank's reply to a request.
struct Reply {
  int rank;
  Bytes body;                  // It is empty if the rank has failed, or has been told to stop.
  std::exception_ptr error{};  // if it has failed
};

class Team {
 public:
  // Every rank makes one, and the program must end by calling leave(). Throws InputError.
  Team(StopFlag& stop, TeamOptions options);
  ~Team();

  bool leads() const;
  int ranks() const;
  int threads() const;
  // The cores of this node that the launcher's binding keeps from every rank.
  int idle_cores() const;
  StopFlag& stop() const;

  // For the leader: each rank, as it stands now.
  std::vector<Member> members() const;
  // For the leader: the time that it has spent in deal() so far. Ranks have work only then.
  double dealing_seconds() const;
  // For the leader. Returns when all the tasks are reported. If one fails or any rank is told to
  // stop, it stops the others and then throws that error, or Stopped.
  void deal(const Round& round, std::span<const std::uint64_t> tasks);

  // For the leader, outside any round. Sends a request to another rank's Service, and returns at
  // once.
  void request(int rank, Bytes body);
  // For the leader. The next reply to a request, if any has come.
  std::optional<Reply> take_reply();
  // For the leader: whether the rank has not answered for longer than the patience.
  bool is_silent(int rank) const;

  // For the others. Waits for a file that the leader has made to show on this host, and returns
  // whether it did. A shared file system may have cached the file's absence, so the wait lasts up
  // to four times the patience, which by default outlasts such caches.
  bool comes_to_see(const std::filesystem::path& file) const;
  // For the others. Returns when the leader's Team ends.
  void serve(Duties duties);
  void serve(const MakeWork& make_work) { serve(Duties{make_work}); }

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace jouseki::cluster
