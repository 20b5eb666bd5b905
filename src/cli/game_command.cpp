#include "cli/game_command.h"

#include <fmt/format.h>

#include <csignal>

#include "base/draft_guard.h"
#include "base/progress.h"
#include "base/text.h"
#include "base/units.h"
#include "run/jobs/time_limit.h"

namespace jouseki::cli {
namespace {

constexpr const char* kDefaultStore = "jouseki-scores";
// To solve from more scores than these takes several seconds.
constexpr std::size_t kManyScores = 2'000'000;

// Nobody knows in advance how many scores an answer will need. So this gives no share of the whole
// and no time left, and says only what has been done.
std::string status_of(const game::Headway& headway, std::uint64_t scored, double seconds) {
  return fmt::format("Solving: {} in {}, {} of {} settled", counted(scored, "score"),
                     format_duration(seconds), with_commas(headway.settled),
                     counted(headway.claims, "known step"));
}

std::string summary_of(const scoring::Farm& farm, double seconds) {
  const double busy = farm.engine_seconds() / seconds / static_cast<double>(farm.engines());
  return fmt::format("Scored {} in {}, with {} that {} {:.0f}% busy.",
                     counted(farm.scored(), "position"), format_duration(seconds),
                     counted(farm.engines(), "engine"), farm.engines() == 1 ? "was" : "were",
                     std::min(100 * busy, 100.0));
}

}  // namespace

void GameCommand::declare_scores(Options& options, const std::string& error_help) {
  game_.declare(options);
  options.error(
      error_, error_help + ". With an engine, ask again for shallower scores that may be off by E");
  engine_.declare(options, "A Gomocup engine, to ask for the scores that the answer depends on");
  options.option("--store", "DIR", store_,
                 fmt::format("The folder that keeps the engine's scores ({})", kDefaultStore));
}

void GameCommand::declare_game(Options& options, const std::string& error_help) {
  declare_scores(options, error_help);
  declare_time_limit(options);
}

Exit GameCommand::run() {
  if (!has_engine()) {
    if (store_)
      throw InputError("--store needs --engine; to read a store without one, use --ratings");
    if (engine_.has_limits() || team_options_.threads || team_options_.time_limit) {
      const char* limit = team_options_.threads ? "--threads" : "--time-limit";
      throw InputError(
          fmt::format("{} needs --engine", engine_.has_limits() ? "--nodes or --turn-ms" : limit));
    }
    return answer();
  }
  if (store_ == "") throw InputError("the store's name is empty");
  cluster::Team team = join_team({"--store", store_.value_or(kDefaultStore)});
  if (!team.leads()) {
    scoring::serve_farm(team);
    return Exit::done;
  }
  team_ = &team;
  const Exit status = answer();
  std::fflush(stdout);  // MPI can stall as it ends, once mpirun has begun to kill the job.
  return status;
}

void GameCommand::require_scores() const {
  if (has_engine() || !game_.score_files.paths.empty()) return;
  throw InputError(
      fmt::format("--ratings or --engine is required\nSee 'jouseki {} --help'.", name()));
}

void GameCommand::read_scores(std::span<const Rule> rules) {
  trust_ = {game_.margin, error_.value_or(0)};
  scores_ = game_.read_scores(rules);
}

bool GameCommand::gather_scores(std::span<const Rule> rules, const Ask& ask) {
  read_scores(rules);
  return !has_engine() || ask_engine(rules, ask);
}

report::Terms GameCommand::terms() const {
  report::Terms terms = game_.terms(scores_);
  terms.asked = asked_;
  terms.stopped = was_stopped_;
  return terms;
}

std::string GameCommand::name_of_scores() const {
  score_files::Options all = game_.score_files;
  if (has_engine()) all.paths.push_back(store_.value_or(kDefaultStore));
  return all.name();
}

std::pair<engine::Settings, scoring::Store> GameCommand::open_store(std::span<const Rule> rules) {
  const engine::Settings settings =
      engine_.settings(score_files::ruleset_for(game_.score_files, rules)).with_defaults();
  if (settings.command.empty()) throw InputError("the engine's command is empty");
  trust_.enough = settings.effort;
  const std::string folder = store_.value_or(kDefaultStore);
  scoring::Store store(folder, scoring::Store::Subject::of(game_.board, settings));
  const scores::Origin of_files = scores_.origin();
  scores::Table stored = store.read([](const std::string& damage) {
    say(fmt::format("Warning: {}, so its scores are asked for again if they matter.", damage));
  });
  say(fmt::format("The engine's scores are kept in {}, which has {} so far.", printable(folder),
                  with_commas(stored.size())));
  merge(std::move(stored));
  scores_.set_origin(of_files);
  return {settings, std::move(store)};
}

bool GameCommand::ask_engine(std::span<const Rule> rules, const Ask& ask) {
  auto [settings, store] = open_store(rules);
  mention_idle_cores(*team_);

  try {
    scoring::Farm farm(*team_, settings, store);
    ask_farm(farm, ask);
  } catch (const Stopped&) {
    was_stopped_ = true;
    say("Stopped, with every score kept. To go on, repeat the command.");
  }
  // Every score is saved, so from here on a signal can end the program at once. SIGUSR1 is only a
  // scheduler's warning, and the answer may still come in time.
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, SIG_DFL);
  guard_drafts();
  if (scores_.size() > kManyScores)
    say(fmt::format("Working the answer out from {}.", counted(scores_.size(), "score")));
  scores::Origin origin = error_ ? scores_.origin() : store.origin();
  origin.overlay(error_ ? store.origin() : scores_.origin());
  scores_.set_origin(std::move(origin));
  return !was_stopped_;
}

void GameCommand::ask_farm(scoring::Farm& farm, const Ask& ask) {
  const std::optional<double> allowed = team_options_.time_limit;
  run::TimeLimit limit(allowed ? std::optional(*allowed - clock_.seconds()) : std::nullopt,
                       team_->stop());
  StatusLine line;
  const auto on_progress = [&](const game::Headway& headway) {
    team_->stop().check();
    if (farm.scored() > 0) limit.made_progress();
    if (line.is_due()) line.show(status_of(headway, farm.scored(), line.seconds()));
  };
  std::uint64_t deepened = 0;
  std::uint64_t surprises = 0;
  const auto on_score = [&](const scores::Entry& entry, const std::optional<scores::Score>& old) {
    if (!old) return;
    ++deepened;
    surprises += std::abs(std::int64_t{entry.score.value} - old->value) > trust_.error ? 1 : 0;
  };
  const auto close = [&] {
    scores_.set(farm.close());
    asked_ = farm.scored();
    if (asked_ > 0) say(summary_of(farm, line.seconds()));
    if (deepened > 0) {
      say(fmt::format("Of the {} searched again, {} moved by more than the error of {}.",
                      counted(deepened, "score"), with_commas(surprises),
                      with_commas(trust_.error)));
    }
  };
  try {
    ask({scores_, farm, trust_, on_progress, on_score});
  } catch (...) {
    close();
    throw;
  }
  close();
}

// The files' scores are used as they are, unless they are in doubt and the store has deeper ones.
void GameCommand::merge(scores::Table stored) {
  if (scores_.size() == 0) return scores_.overlay(std::move(stored));
  scores_.reserve(scores_.size() + stored.size());
  std::uint64_t passed_over = 0;
  stored.for_each([&](Key key, const scores::Score& score) {
    const auto given = scores_.find(key);
    const bool is_deeper =
        given && trust_.doubts(*given) && score.effort.depth() > given->effort.depth();
    const bool is_wanted = error_ || (deepens() && score.effort.depth() > trust_.enough->depth());
    if (!given || (is_deeper && is_wanted)) scores_.set(key, score);
    passed_over += is_deeper && !is_wanted ? 1 : 0;
  });
  if (passed_over == 0) return;
  say(fmt::format(
      "Warning: --ratings is used as it is, although the store has {} from deeper searches. "
      "Add --error E to use those.",
      counted(passed_over, "score")));
}

}  // namespace jouseki::cli
