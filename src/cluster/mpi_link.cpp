#include "cluster/mpi_link.h"

#include <fmt/format.h>
#include <mpi.h>

#include <cstdlib>
#include <list>
#include <numeric>
#include <set>
#include <tuple>
#include <utility>

#include "base/progress.h"
#include "cluster/clock.h"

namespace jouseki::cluster {
namespace {

using namespace std::chrono_literals;

constexpr int kLetterTag = 0;
constexpr int kLeaveTag = 1;

// MPI's state belongs to the process and outlives the link, so these do too.
bool started = false;
bool abandoned = false;
std::optional<int> rank_among_several;

std::optional<MPI_Status> probe() {
  // Open MPI's probe searches its queue first and reads the network afterwards, so only a second
  // probe sees a message that has just come.
  for (int attempt = 0; attempt < 2; ++attempt) {
    int arrived = 0;
    MPI_Status status;
    MPI_Iprobe(MPI_ANY_SOURCE, kLetterTag, MPI_COMM_WORLD, &arrived, &status);
    if (arrived != 0) return status;
  }
  return {};
}

bool is_done(MPI_Request& request) {
  int done = 0;
  MPI_Test(&request, &done, MPI_STATUS_IGNORE);
  return done != 0;
}

void wait_for(MPI_Request& request) {
  for (const Backoff backoff(real_clock(), 5ms); !is_done(request);) backoff.sleep();
}

// Open MPI 4's mpirun can crash or hang if an abort kills ranks inside MPI_Finalize, so the ranks
// stay out of it until the leader is past its abort. They listen only to the leader, because a
// barrier would make them connect to each other, and perhaps to a host that is cut off.
void agree_to_finalize() {
  if (rank_among_several == 0) {
    int ranks = 0;
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    for (int rank = 1; rank < ranks; ++rank) {
      MPI_Send(nullptr, 0, MPI_BYTE, rank, kLeaveTag, MPI_COMM_WORLD);
    }
  } else {
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Irecv(nullptr, 0, MPI_BYTE, 0, kLeaveTag, MPI_COMM_WORLD, &request);
    wait_for(request);
  }
}

}  // namespace

struct MpiLink::Mail {
  // A message that MPI may still be reading or writing.
  struct Letter {
    int peer;
    Bytes body;
    MPI_Request request = MPI_REQUEST_NULL;

    int size() const { return static_cast<int>(body.size()); }
    bool delivered() { return is_done(request); }
  };

  std::list<Letter> outgoing;
  std::list<Letter> incoming;
};

// MPI's default error handler ends the job, so no call here needs a check.
MpiLink::MpiLink(bool use_mpi) {
  if (!use_mpi) return;
  // Under a launcher that it does not know, Open MPI would start a daemon that listens on every
  // network interface. This setting prevents that.
  ::setenv("OMPI_MCA_ess_singleton_isolated", "1", 0);
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks_);
  started = true;
  if (ranks_ > 1) rank_among_several = rank_;
  mail_ = std::make_unique<Mail>();
}

MpiLink::~MpiLink() {
  // MPI may use the buffers of undelivered messages until it aborts, so they are never freed.
  if (abandoned) std::ignore = mail_.release();
  if (!mail_) return;
  for (Mail::Letter& letter : mail_->outgoing) wait_for(letter.request);
}

std::vector<CoreSet> MpiLink::node_cores() const {
  const CoreSet own = cores_of(0);
  if (ranks_ == 1) return {own};
  MPI_Comm node = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
  int neighbours = 0;
  MPI_Comm_size(node, &neighbours);
  std::vector<CoreSet> cores(neighbours);
  MPI_Allgather(&own, sizeof own, MPI_BYTE, cores.data(), sizeof own, MPI_BYTE, node);
  MPI_Comm_free(&node);
  return cores;
}

std::vector<Bytes> MpiLink::gather(const Bytes& own) const {
  if (ranks_ == 1) return {own};
  const int size = static_cast<int>(own.size());
  std::vector<int> sizes(rank_ == 0 ? ranks_ : 0);
  MPI_Gather(&size, 1, MPI_INT, sizes.data(), 1, MPI_INT, 0, MPI_COMM_WORLD);
  std::vector<int> starts(sizes.size() + 1);
  std::partial_sum(sizes.begin(), sizes.end(), starts.begin() + 1);
  Bytes joined(starts.back());
  MPI_Gatherv(own.data(), size, MPI_BYTE, joined.data(), sizes.data(), starts.data(), MPI_BYTE, 0,
              MPI_COMM_WORLD);
  std::vector<Bytes> each;
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    each.emplace_back(joined.begin() + starts[i], joined.begin() + starts[i + 1]);
  }
  return each;
}

void MpiLink::send(int to, Bytes body) {
  auto& letters = mail_->outgoing;
  while (!letters.empty() && letters.front().delivered()) letters.pop_front();
  // A letter to a silent rank may never be delivered. It goes to the back of the list, so that the
  // delivered letters behind it can be freed.
  if (!letters.empty()) letters.splice(letters.end(), letters, letters.begin());
  Mail::Letter& letter = letters.emplace_back(Mail::Letter{to, std::move(body)});
  MPI_Isend(letter.body.data(), letter.size(), MPI_BYTE, to, kLetterTag, MPI_COMM_WORLD,
            &letter.request);
}

std::optional<Message> MpiLink::receive() {
  if (ranks_ == 1) return {};
  auto& letters = mail_->incoming;
  if (auto status = probe()) {
    int size = 0;
    MPI_Get_count(&*status, MPI_BYTE, &size);
    Mail::Letter& letter = letters.emplace_back(Mail::Letter{status->MPI_SOURCE, Bytes(size)});
    MPI_Irecv(letter.body.data(), size, MPI_BYTE, letter.peer, kLetterTag, MPI_COMM_WORLD,
              &letter.request);
  }
  // A long message arrives in parts, and later messages of its sender must not overtake it.
  std::set<int> midway;
  for (auto letter = letters.begin(); letter != letters.end(); ++letter) {
    if (midway.contains(letter->peer) || !letter->delivered()) {
      midway.insert(letter->peer);
      continue;
    }
    Message message{letter->peer, std::move(letter->body)};
    letters.erase(letter);
    return message;
  }
  return {};
}

void MpiLink::abandon() { abandoned = true; }

std::optional<int> own_rank() { return rank_among_several; }

void leave(int status) {
  if (!std::exchange(started, false)) return;
  if (abandoned) {
    // The job templates look for these words, as mpirun may not end by itself.
    say(fmt::format("MPI cannot end without every rank, so the job now aborts with status {}.",
                    status));
    MPI_Abort(MPI_COMM_WORLD, status);
  }
  if (rank_among_several) agree_to_finalize();
  MPI_Finalize();
}

}  // namespace jouseki::cluster
