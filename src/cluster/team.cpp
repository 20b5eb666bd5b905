#include "cluster/team.h"

#include <fmt/format.h>
#include <sysexits.h>
#include <unistd.h>

#include <deque>
#include <mutex>
#include <utility>

#include "base/folder.h"
#include "base/isa.h"
#include "base/launcher.h"
#include "base/progress.h"
#include "base/stopwatch.h"
#include "base/ticker.h"
#include "base/typed_error.h"
#include "base/units.h"
#include "cluster/dealer.h"
#include "cluster/mpi_link.h"
#include "cluster/server.h"
#include "cluster/thread_runner.h"

namespace jouseki::cluster {
namespace {

using namespace std::chrono_literals;

std::string own_isa() {
  try {
    return std::string(name_of(best_isa()));
  } catch (const InputError&) {
    return "none";  // The rank will say why when it is briefed, or at its first task.
  }
}

}  // namespace

struct Team::State {
  State(StopFlag& flag, TeamOptions wanted)
      : stop(flag),
        options(std::move(wanted)),
        launched(options.use_mpi ? launch() : std::nullopt),
        watch(uses_mpi() ? std::make_unique<Ticker>(100ms, [this] { watch_start(); }) : nullptr),
        link(uses_mpi()),
        node(link.node_cores()),
        threads(options.threads.value_or(fair_threads(cores_of(0), node))),
        runner(threads, stop, options.describe) {
    std::vector<Member> members;
    Packer own;
    own.put_text(host_name()).put(threads).put_text(own_isa()).put_text(options.purpose);
    for (const Bytes& bytes : link.gather(own.take())) {
      Unpacker fields(bytes);
      members.push_back({fields.get_text(), fields.get<int>(), fields.get_text()});
      purposes.push_back(fields.get_text());
    }
    watch.reset();
    if (link.rank() != 0) return;
    roster.emplace(link, real_clock(), std::move(members), stop, options.patience);
    if (link.ranks() > 1) watch = std::make_unique<Ticker>(50ms, [this] { watch_ranks(); });
  }

  // NOLINTNEXTLINE(bugprone-exception-escape): only a malformed message would throw
  ~State() {
    watch.reset();
    if (roster) {
      roster->dismiss();
    } else {
      link.send(0, Answer{Answer::Kind::goodbye}.pack());
    }
  }

  bool uses_mpi() const { return launched && launched->has_peers; }
  bool should_end() const {
    return stop.raised() || age.seconds() > options.time_limit.value_or(HUGE_VAL);
  }

  // MPI's start waits for every rank and cannot be interrupted. So if a stop or the time limit
  // comes while a rank is overdue, this ends the process from another thread.
  void watch_start() {
    if (starting.seconds() < options.patience) return;
    if (launched->rank == 0 && !std::exchange(mentioned_start, true)) {
      say("MPI is still waiting for some rank to start.");
    }
    if (!should_end()) return;
    say("Stopped before every rank had started, with nothing done.");
    ::_exit(EX_TEMPFAIL);
  }

  // Keeps up the pings between rounds, when the leader's main thread is busy with other things.
  // During a round deal() holds the mutex, and this does nothing.
  void watch_ranks() {
    if (const std::unique_lock lock(roster_mutex, std::try_to_lock); lock) {
      receive_replies();
      roster->watch();
    }
  }

  void receive_replies() {
    while (auto reply = roster->receive()) replies.push_back(std::move(*reply));
  }

  double dealing_seconds() const {
    return earlier_rounds + (round_began ? age.seconds() - *round_began : 0);
  }

  void end_round() {
    earlier_rounds = dealing_seconds();
    round_began.reset();
  }

  void check_launcher() const {
    if (!uses_mpi() || link.ranks() > 1 || launched->ranks <= 1 || options.may_be_alone) return;
    throw TypedError(
        NoTeam(),
        fmt::format("the launcher does not match the MPI library: by {} this is rank {} of {}, on "
                    "{}, but MPI finds no other rank",
                    launched->variable, launched->rank, *launched->ranks, host_name()));
  }

  void check_purposes() const {
    for (int rank = 1; rank < std::ssize(purposes); ++rank) {
      if (purposes[rank] == options.purpose) continue;
      throw TypedError(NoTeam(), fmt::format("this job is for {}, but {} was started for {}",
                                             options.purpose, roster->name(rank), purposes[rank]));
    }
  }

  StopFlag& stop;
  TeamOptions options;
  std::optional<Launch> launched;
  Stopwatch age;
  AwakeTime starting{real_clock()};
  bool mentioned_start = false;
  std::unique_ptr<Ticker> watch;
  MpiLink link;
  std::vector<CoreSet> node;
  int threads;
  ThreadRunner runner;
  std::vector<std::string> purposes;  // of each rank
  std::optional<Roster> roster;       // Only the leader has one.
  std::deque<Roster::Reply> replies;  // to requests, which the leader has yet to take
  std::recursive_mutex roster_mutex;
  std::optional<double> round_began;  // on the clock `age`
  double earlier_rounds = 0;
};

Team::Team(StopFlag& stop, TeamOptions options)
    : state_(std::make_unique<State>(stop, std::move(options))) {
  state_->check_launcher();
  state_->check_purposes();
}

Team::~Team() = default;

bool Team::leads() const { return state_->link.rank() == 0; }
int Team::ranks() const { return state_->link.ranks(); }
int Team::threads() const { return state_->threads; }
StopFlag& Team::stop() const { return state_->stop; }

int Team::idle_cores() const {
  // Only mpirun binds its ranks more tightly than the allocation that it runs in.
  if (!state_->launched || !state_->launched->variable.starts_with("OMPI_")) return 0;
  return cluster::idle_cores(cores_of(::getppid()), state_->node);
}

std::vector<Member> Team::members() const {
  const std::scoped_lock lock(state_->roster_mutex);
  return state_->roster->members();
}

double Team::dealing_seconds() const { return state_->dealing_seconds(); }

void Team::deal(const Round& round, std::span<const std::uint64_t> tasks) {
  if (tasks.empty()) return;
  const std::scoped_lock lock(state_->roster_mutex);
  state_->round_began = state_->age.seconds();
  try {
    deal_round(*state_->roster, state_->runner, real_clock(), state_->stop, round, tasks);
  } catch (...) {
    state_->end_round();
    throw;
  }
  state_->end_round();
}

void Team::request(int rank, Bytes body) {
  const std::scoped_lock lock(state_->roster_mutex);
  state_->roster->assign(rank, {.kind = Order::Kind::request, .body = std::move(body)});
}

std::optional<Reply> Team::take_reply() {
  const std::scoped_lock lock(state_->roster_mutex);
  state_->receive_replies();
  if (state_->replies.empty()) return {};
  Roster::Reply reply = std::move(state_->replies.front());
  state_->replies.pop_front();
  try {
    state_->roster->check(reply);
  } catch (const Error&) {
    return Reply{reply.rank, {}, std::current_exception()};
  }
  return Reply{reply.rank, std::move(reply.answer.report)};
}

bool Team::is_silent(int rank) const {
  const std::scoped_lock lock(state_->roster_mutex);
  return state_->roster->silent(rank);
}

bool Team::comes_to_see(const std::filesystem::path& file) const {
  return appears_within(file, 4 * state_->options.patience, state_->stop);
}

void Team::serve(Duties duties) {
  const double patience = state_->options.patience;
  Server server(state_->link, state_->runner, real_clock(), state_->stop, std::move(duties),
                patience);
  for (bool warned = false; server.step();) {
    if (!server.leader_is_silent()) continue;
    if ((state_->link.rank() == 1 || state_->should_end()) && !std::exchange(warned, true)) {
      say(fmt::format("Warning: {} has not answered for {}, and the job cannot go on without it.",
                      name_of_rank(0, server.leader_host()), format_duration(patience)));
    }
    if (!state_->should_end()) continue;
    state_->link.abandon();
    leave(EX_TEMPFAIL);
  }
}

}  // namespace jouseki::cluster
