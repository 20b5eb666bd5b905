#include "engine/engine.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/stopwatch.h"
#include "base/text.h"
#include "base/typed_error.h"
#include "base/units.h"
#include "engine/command_line.h"
#include "engine/five.h"
#include "engine/gomocup.h"
#include "ratings/score.h"

namespace jouseki::engine {
namespace {

using gomocup::Reply;

// In seconds.
constexpr double kStartPatience = 10;
constexpr double kMovePatience = 3;  // on top of what the limits allow
constexpr double kFirstReminder = 0.002;
constexpr double kEndPatience = 0.5;

constexpr int kMaxReminders = 16;
constexpr double kSlowestNodesPerSecond = 10'000;

struct TimedOut : EngineError {
  using EngineError::EngineError;
};

// Longer than quote() allows, since an engine's complaint is often all that there is to go on.
std::string excerpt(const std::string& line) { return '"' + printable(line.substr(0, 200)) + '"'; }

}  // namespace

Engine::Engine(Settings settings, Warn warn)
    : settings_(std::move(settings)), warn_(std::move(warn)) {}

Engine::~Engine() {
  dismiss();
  if (process_) process_->wait_for_exit(*leave_by_);
}

void Engine::dismiss() noexcept {
  if (leave_by_) return;
  leave_by_ = deadline_in(kEndPatience);
  if (process_) process_->hang_up(gomocup::kEnd);
}

std::int32_t Engine::score(const Position& position, const StopFlag& stop) {
  if (black_makes_five(position)) return ratings::kForcedWin - 1;  // Rapfi gives no score for it.
  for (int attempt = 1, slack = 1;; ++attempt, slack *= 2) {
    stop.check();
    try {
      if (!process_) {
        launch(position.board(), slack, stop);
      } else {
        clear_board(position.board(), slack, stop);
      }
      const std::int32_t for_mover = ask(position, slack, stop);
      return position.size() % 2 == 0 ? for_mover : -for_mover;
    } catch (const EngineError& error) {
      std::string cause = error.what();
      if (const std::string words = process_->last_errors(); !words.empty()) {
        cause += "; its standard error ends with " + excerpt(words);
      }
      process_.reset();
      stop.check();  // A scheduler that ends a job signals the engines too.
      if (attempt == kTries) {
        const bool slow = cause_of<TimedOut>(error) != nullptr && !settings_.turn_ms;
        throw TypedError<NoScore, Error>(
            {slow}, fmt::format("the engine gave no score for {} in {} tries: it {}",
                                position.to_string(), kTries, cause));
      }
      warn_(fmt::format("The engine is restarted at {}: it {}.", position.to_string(), cause));
    } catch (const Stopped&) {
      process_.reset();
      throw;
    }
  }
}

void Engine::launch(Board board, int slack, const StopFlag& stop) {
  const std::vector<std::string> words = split_command(settings_.command);
  // The run may have begun in a folder that went with its job, or that this node does not have.
  std::error_code unknown;
  process_.emplace(words, is_directory(settings_.folder, unknown)
                              ? settings_.folder
                              : std::filesystem::path(words[0]).parent_path());
  const Stopwatch clock;
  process_->send(gomocup::start(board));
  const Deadline deadline = deadline_in(slack * kStartPatience);
  while (const auto line = process_->read_line(deadline, stop)) {
    const Reply::Kind kind = Reply::parse(*line, board).kind;
    start_seconds_ = clock.seconds();
    if (kind == Reply::Kind::ok) return;
    if (kind != Reply::Kind::error) continue;
    throw EngineError(fmt::format("refused START {} with {}", board.size(), excerpt(*line)));
  }
  throw EngineError("did not answer START within " + format_duration(slack * kStartPatience));
}

// Rapfi drops what it is sent just after its move, and may call the rest of the line an error. So
// START is repeated until the engine says OK: at once after an error, and otherwise when the answer
// is much later than the last one was. A second OK does no harm.
void Engine::clear_board(Board board, int slack, const StopFlag& stop) {
  const Deadline limit = deadline_in(slack * kStartPatience);
  double patience = kFirstReminder + 2 * start_seconds_;
  for (int sent = 1; sent <= kMaxReminders; ++sent, patience *= 4) {
    const Stopwatch clock;
    process_->send(gomocup::start(board));
    const Deadline deadline = sent < kMaxReminders ? std::min(limit, deadline_in(patience)) : limit;
    while (const auto line = process_->read_line(deadline, stop)) {
      const Reply::Kind kind = Reply::parse(*line, board).kind;
      start_seconds_ = clock.seconds();
      if (kind == Reply::Kind::ok) return;
      if (kind == Reply::Kind::error) break;
    }
  }
  throw EngineError("no longer answers START with OK");
}

std::int32_t Engine::ask(const Position& position, int slack, const StopFlag& stop) {
  process_->skip_lines();
  process_->send(gomocup::terms(settings_) + gomocup::question(position));
  const double patience = slack * usual_patience();
  const Deadline deadline = deadline_in(patience);
  std::optional<std::int32_t> score;
  std::string evaluation;
  while (const auto line = process_->read_line(deadline, stop)) {
    const Reply reply = Reply::parse(*line, position.board());
    if (reply.kind == Reply::Kind::error) throw EngineError("answered " + excerpt(*line));
    if (reply.kind == Reply::Kind::evaluation) {
      score = reply.score;
      evaluation = *line;
    }
    if (reply.kind != Reply::Kind::move) continue;
    // An engine that plays where it cannot has scored some other position.
    if (!reply.point || position.occupied(*reply.point)) {
      throw EngineError("made the illegal move " + excerpt(*line));
    }
    if (score) return *score;
    throw EngineError(evaluation.empty()
                          ? "moved without printing a score such as 'MESSAGE Eval 35'"
                          : "printed a score that is no whole number or mate, in " +
                                excerpt(evaluation));
  }
  throw TimedOut("did not move within " + format_duration(patience));
}

double Engine::usual_patience() const {
  return kMovePatience + (settings_.turn_ms ? 2 * *settings_.turn_ms / 1000.0
                                            : settings_.nodes.value_or(0) / kSlowestNodesPerSecond);
}

}  // namespace jouseki::engine
