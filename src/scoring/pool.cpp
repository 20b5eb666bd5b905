#include "scoring/pool.h"

#include <fmt/format.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <utility>

#include "base/launcher.h"
#include "base/progress.h"
#include "base/units.h"
#include "cluster/link.h"
#include "cluster/work.h"

namespace jouseki::scoring {
namespace {

// The restarts that are worth a line each.
constexpr int kMaxRestartsShown = 3;
// A longer wait for the engines to end needs an explanation.
constexpr double kQuietSeconds = 2;

// Each rank prints its own lines, and at once, because the report of a task that fails is lost.
void say_as_this_rank(const std::string& line) {
  const auto rank = cluster::own_rank();
  say(rank ? cluster::name_of_rank(*rank, host_name()) + ": " + line : line);
}

}  // namespace

Pool::Pool(engine::Settings settings, std::optional<engine::Identity> expected)
    : settings_(std::move(settings)), identity_(std::move(expected)) {}

// A scheduler often kills the whole job soon after it has asked it to stop. An engine might then
// not get its minute, so after a stop it is not told to end.
Pool::~Pool() {
  if (leave_by_ || (stop_ != nullptr && !stop_->raised())) end_all();
}

void Pool::end_all() {
  dismiss();
  const engine::Deadline leave_by = *std::exchange(leave_by_, std::nullopt);
  const std::string allowed = format_duration(kSecondsToLeave);
  if (wait_for_all(std::min(leave_by, engine::deadline_in(kQuietSeconds))) > 0) {
    say_as_this_rank(
        fmt::format("Waiting up to {} for the engine to end, as it may be saving.", allowed));
  }
  if (const int left = wait_for_all(leave_by); left > 0) {
    say_as_this_rank(
        fmt::format("Warning: killed {} that had not ended {} after END. A file that it was "
                    "saving may be cut short.",
                    counted(left, "engine"), allowed));
  }
  engines_.clear();
}

std::deque<engine::Engine>& Pool::engines(int count, const StopFlag& stop) {
  stop_ = &stop;
  if (leave_by_) end_all();
  while (std::ssize(engines_) < count) {
    engines_.emplace_back(settings_, static_cast<engine::Engine::Owner&>(*this));
  }
  return engines_;
}

std::optional<engine::Identity> Pool::identity() const {
  const std::scoped_lock lock(identity_mutex_);
  return identity_;
}

std::vector<scores::Score> Pool::score(std::span<const Position> positions, const StopFlag& stop) {
  engines(tbb::this_task_arena::max_concurrency(), stop);
  std::vector<scores::Score> scores(positions.size());
  const auto score_one = [&](std::size_t i) {
    scores[i] = engines_[tbb::this_task_arena::current_thread_index()].score(positions[i], stop);
  };
  tbb::parallel_for(std::size_t{0}, positions.size(), score_one, tbb::simple_partitioner());
  return scores;
}

void Pool::dismiss() {
  if (leave_by_) return;
  leave_by_ = engine::deadline_in(kSecondsToLeave);
  for (engine::Engine& engine : engines_) {
    if (engine::Process* process = engine.process()) process->hang_up(engine::gomocup::kEnd);
  }
}

void Pool::on_start(const engine::Identity& identity) {
  const std::scoped_lock lock(identity_mutex_);
  if (!identity_) identity_ = identity;
  identity.check_same_as(*identity_);
}

void Pool::on_restart(const std::string& line) {
  const int number = ++restarts_;
  if (number < kMaxRestartsShown) say_as_this_rank(line);
  if (number == kMaxRestartsShown) say_as_this_rank(line + " Further restarts are not shown.");
}

void Pool::on_database_at_risk() {
  std::call_once(mentioned_database_, [&] {
    say_as_this_rank(
        "The engine opens its database anew for each position, and would then write to it. To "
        "keep the database as it is, every position gets a new process, which is slow. Rapfi "
        "does not do this with reload_config_each_move = false.");
  });
}

// The engines are read in turn, so that none is held up by a full pipe while we wait for another.
int Pool::wait_for_all(engine::Deadline deadline) {
  const auto stays = [](engine::Engine& engine) {
    return engine.process() && !engine.process()->has_left();
  };
  while (true) {
    const auto left = static_cast<int>(std::ranges::count_if(engines_, stays));
    if (left == 0 || engine::Deadline::clock::now() >= deadline) return left;
  }
}

}  // namespace jouseki::scoring
