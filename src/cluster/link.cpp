#include "cluster/link.h"

#include <mpi.h>

#include <algorithm>
#include <deque>
#include <thread>
#include <utility>

#include "cluster/launcher.h"

namespace jouseki::cluster {
namespace {

using namespace std::chrono_literals;

bool finished(MPI_Request& request) {
  int done = 0;
  MPI_Test(&request, &done, MPI_STATUS_IGNORE);
  return done != 0;
}

void await(MPI_Request& request) {
  for (const Backoff backoff(5ms); !finished(request);) backoff.sleep();
}

}  // namespace

std::chrono::microseconds Backoff::length() const {
  const std::chrono::microseconds part(static_cast<std::int64_t>(waited_.seconds() * 1e6 / 8));
  return std::clamp(part, 20us, longest_);
}

void Backoff::sleep() const { std::this_thread::sleep_for(length()); }

// Messages that MPI may still be reading.
struct Link::Outbox {
  struct Letter {
    Bytes body;
    MPI_Request request = MPI_REQUEST_NULL;
  };
  std::deque<Letter> letters;
};

// MPI's default error handler ends the job, so no call here needs a check.
Link::Link() {
  if (!launched_rank()) return;
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks_);
  outbox_ = std::make_unique<Outbox>();
}

Link::~Link() {
  if (!outbox_) return;
  for (Outbox::Letter& letter : outbox_->letters) await(letter.request);
  MPI_Finalize();
}

std::vector<CoreSet> Link::node_cores() const {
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

void Link::send(int to, Bytes body) {
  auto& letters = outbox_->letters;
  while (!letters.empty() && finished(letters.front().request)) letters.pop_front();
  letters.push_back({std::move(body)});
  Outbox::Letter& letter = letters.back();
  MPI_Isend(letter.body.data(), static_cast<int>(letter.body.size()), MPI_BYTE, to, 0,
            MPI_COMM_WORLD, &letter.request);
}

std::optional<Message> Link::receive() const {
  if (ranks_ == 1) return {};
  int arrived = 0;
  MPI_Status status;
  // Open MPI looks before it makes progress, so only a second probe sees what has just come.
  for (int probe = 0; probe < 2 && arrived == 0; ++probe) {
    MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &arrived, &status);
  }
  if (arrived == 0) return {};
  int size = 0;
  MPI_Get_count(&status, MPI_BYTE, &size);
  Message message{status.MPI_SOURCE, Bytes(size)};
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Irecv(message.body.data(), size, MPI_BYTE, message.sender, 0, MPI_COMM_WORLD, &request);
  await(request);
  return message;
}

void Link::broadcast(Bytes& bytes) const {
  if (ranks_ == 1) return;
  MPI_Request request = MPI_REQUEST_NULL;
  int size = static_cast<int>(bytes.size());
  MPI_Ibcast(&size, 1, MPI_INT, 0, MPI_COMM_WORLD, &request);
  await(request);
  if (size == 0) return;
  bytes.resize(size);
  MPI_Ibcast(bytes.data(), size, MPI_BYTE, 0, MPI_COMM_WORLD, &request);
  await(request);
}

}  // namespace jouseki::cluster
