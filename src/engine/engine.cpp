#include "engine/engine.h"

#include <fmt/format.h>

#include <cstdlib>

#include "base/typed_error.h"
#include "engine/forced.h"
#include "scores/score.h"

namespace jouseki::engine {
namespace {

// The moves in a row that an engine may make without a search before we give up on a score.
constexpr int kMaxUnsearched = 4;

// The score of a position for its mover, from the score that the mover has so many moves later.
std::int32_t moves_earlier(std::int32_t score, int moves) {
  if (std::abs(score) > scores::kForcedWin - scores::kLongestMate) {
    score += score > 0 ? -moves : moves;
  }
  return moves % 2 == 0 ? score : -score;
}

NoScore no_score(const EngineError& error, const Settings& settings) {
  if (cause_of<TooShort>(error)) return {NoScore::Needs::higher_limits};
  if (cause_of<TooSlow>(error) && settings.effort.milliseconds == 0)
    return {NoScore::Needs::time_limit};
  return {NoScore::Needs::mending};
}

}  // namespace

scores::Score Engine::score(const Position& position, const StopFlag& stop) {
  std::int32_t score = 0;
  persist([&] { score = score_for_mover(position, stop); }, position, stop);
  return {.value = position.size() % 2 == 0 ? score : -score, .effort = settings_.effort};
}

void Engine::start(Board board, const StopFlag& stop) {
  if (!session_) persist([&] { launch(board, stop); }, Position(board), stop);
}

void Engine::persist(const std::function<void()>& act, const Position& position,
                     const StopFlag& stop) {
  const auto name = [&] { return position.size() > 0 ? position.to_string() : "the empty board"; };
  slack_ = 1;
  for (int attempt = 1;; ++attempt, slack_ *= 2) {
    try {
      stop.check();
      return act();
    } catch (const EngineError& error) {
      const std::string cause = session_ ? session_->with_last_words(error.what()) : error.what();
      session_.reset();
      stop.check();  // A scheduler that ends a job signals the engines too.
      if (attempt == kTries || cause_of<Unfit>(error)) {
        const std::string tries = attempt == 1 ? "" : fmt::format(" in {} tries", attempt);
        throw TypedError<NoScore, Error>(
            no_score(error, settings_),
            fmt::format("the engine gave no score for {}{}: it {}", name(), tries, cause));
      }
      owner_.on_restart(fmt::format("The engine is restarted at {}: it {}.", name(), cause));
    } catch (...) {
      session_.reset();
      throw;
    }
  }
}

// Where there is only one move to make, the score is that of the position after it.
std::int32_t Engine::score_for_mover(const Position& position, const StopFlag& stop) {
  std::vector<Point> moves(position.moves().begin(), position.moves().end());
  for (int added = 0, unsearched = 0;; ++added) {
    const Forced forced = what_is_forced(position.board(), moves, settings_.ruleset);
    if (forced.kind == Forced::Kind::win) return moves_earlier(scores::kForcedWin - 1, added);
    if (forced.kind == Forced::Kind::loss) return moves_earlier(2 - scores::kForcedWin, added);
    if (forced.kind == Forced::Kind::block) {
      moves.push_back(forced.block);
      continue;
    }
    const Answer answer = ask(position.board(), moves, stop);
    if (answer.score) return moves_earlier(*answer.score, added);
    if (++unsearched > kMaxUnsearched) {
      throw EngineError(fmt::format("made {} moves in a row without a search", unsearched));
    }
    moves.push_back(answer.move);
  }
}

Answer Engine::ask(Board board, std::span<const Point> moves, const StopFlag& stop) {
  if (!session_) launch(board, stop);
  session_->set_slack(slack_);
  const Answer answer = session_->ask(moves, stop);
  if (session_->may_write_database()) {
    session_.reset();
    owner_.on_database_at_risk();
  }
  return answer;
}

void Engine::launch(Board board, const StopFlag& stop) {
  session_.emplace(settings_, board);
  session_->set_slack(slack_);
  session_->await_start(stop);
  // A script that knows only the commands that scoring needs may end at any other.
  if (stands_about_ && !session_->ask_about(stop)) {
    stands_about_ = false;
    return launch(board, stop);
  }
  owner_.on_start(session_->identify());
}

}  // namespace jouseki::engine
