#include "scoring/pool.h"

#include <fmt/format.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <utility>

#include "base/units.h"

namespace jouseki::engine {
namespace {

// The restarts that are worth a line each.
constexpr int kMaxRestartsShown = 3;
// A longer wait for the engines to end needs an explanation.
constexpr double kQuietSeconds = 2;

}  // namespace

Pool::Pool(Settings settings, std::optional<Identity> expected, Say say)
    : settings_(std::move(settings)), identity_(std::move(expected)), say_(std::move(say)) {}

// A kill of the whole job often follows a stop, so then there is no minute to give.
Pool::~Pool() {
  if (leave_by_ || (stop_ != nullptr && !stop_->raised())) end_all();
}

void Pool::end_all() {
  dismiss();
  const Deadline leave_by = *std::exchange(leave_by_, std::nullopt);
  const std::string allowed = format_duration(kSecondsToLeave);
  if (wait_for_all(std::min(leave_by, deadline_in(kQuietSeconds))) > 0) {
    say_(fmt::format("Waiting up to {} for the engine to end, as it may be saving.", allowed));
  }
  if (const int left = wait_for_all(leave_by); left > 0) {
    say_(
        fmt::format("Warning: killed {} that had not ended {} after END. A file that it was "
                    "saving may be cut short.",
                    counted(left, "engine"), allowed));
  }
  engines_.clear();
}

std::vector<std::int32_t> Pool::score(std::span<const Position> positions, const StopFlag& stop) {
  stop_ = &stop;
  if (leave_by_) end_all();
  while (std::ssize(engines_) < tbb::this_task_arena::max_concurrency()) {
    engines_.emplace_back(settings_, static_cast<Engine::Owner&>(*this));
  }
  std::vector<std::int32_t> scores(positions.size());
  const auto score_one = [&](std::size_t i) {
    scores[i] = engines_[tbb::this_task_arena::current_thread_index()].score(positions[i], stop);
  };
  tbb::parallel_for(std::size_t{0}, positions.size(), score_one, tbb::simple_partitioner());
  return scores;
}

void Pool::dismiss() {
  if (leave_by_) return;
  leave_by_ = deadline_in(kSecondsToLeave);
  for (Engine& engine : engines_) {
    if (Process* process = engine.process()) process->hang_up(gomocup::kEnd);
  }
}

void Pool::on_start(const Identity& identity) {
  const std::scoped_lock lock(identity_mutex_);
  if (!identity_) identity_ = identity;
  identity.check_same_as(*identity_);
}

void Pool::on_restart(const std::string& line) {
  const int number = ++restarts_;
  if (number < kMaxRestartsShown) say_(line);
  if (number == kMaxRestartsShown) say_(line + " Further restarts are not shown.");
}

void Pool::on_database_at_risk() {
  std::call_once(mentioned_database_, [&] {
    say_(
        "The engine opens its database anew for each position, and would then write to it. To "
        "keep the database as it is, every position gets a new process, which is slow. Rapfi "
        "does not do this with reload_config_each_move = false.");
  });
}

// Each is read in turn, so that none is held up by a full pipe while we wait for another.
int Pool::wait_for_all(Deadline deadline) {
  const auto stays = [](Engine& engine) {
    return engine.process() && !engine.process()->has_left();
  };
  while (true) {
    const auto left = static_cast<int>(std::ranges::count_if(engines_, stays));
    if (left == 0 || Deadline::clock::now() >= deadline) return left;
  }
}

}  // namespace jouseki::engine
