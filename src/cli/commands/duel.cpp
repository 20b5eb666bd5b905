#include <tbb/task_arena.h>

#include <algorithm>
#include <list>

#include "base/passes.h"
#include "base/units.h"
#include "cli/command.h"
#include "cli/missing_scores.h"
#include "cli/options/game_options.h"
#include "cluster/team.h"
#include "report/game/duels.h"

namespace jouseki::cli {
namespace {

class Duel : public Command {
  static constexpr std::uint64_t kMaxGames = 1'000'000'000;

  void declare(Options& options) override {
    options.arguments("RULE", rules_, "One or more names such as rif, or rules such as 1,3,5,7,9");
    game_.declare(options);
    options.option("--ability", "X", duel_.ability,
                   "The share of the scores that the player knows (0)");
    options.option("--noise", "N", duel_.noise,
                   "The standard deviation of their error in the others (100)");
    options.option("--games", "N", duel_.games, "For each rule (2500, for 0.02 to either side)");
    options.option("--seed", "S", duel_.seed, "The same seed gives the same games (0)");
    options.option("--threads", "N", threads_, "The most to use (one for each core)");
    options.example("jouseki duel rule-3 rule-4 rif --ratings docs/examples/scores.h5");
  }

  Exit run() override {
    const std::vector<Rule> rules = game_.parse_rules(rules_);
    check_options();
    duel_.margin = game_.margin;
    const scores::Table scores = game_.read_scores(rules);
    report::DuelTable table{game_.terms(scores), duel_};
    for (const game::DuelResult& result : play(rules, scores)) {
      const std::size_t i = table.rows.size();
      table.rows.push_back({report::short_name(rules_[i], rules[i]), rules[i], result});
    }
    if (json_) print_json(table.to_json());
    if (!json_) fmt::print("{}", table.to_text());
    return Exit::done;
  }

  void check_options() const {
    constexpr int kMaxThreads = cluster::TeamOptions::kMaxThreads;
    game_.require_ratings(name());
    if (duel_.ability < 0 || duel_.ability > 1)
      throw InputError("--ability is a share from 0 to 1, such as 0.9");
    if (duel_.noise < 0 || duel_.noise > game::DuelOptions::kMaxNoise) {
      throw InputError("--noise is from 0 to " + with_commas(game::DuelOptions::kMaxNoise));
    }
    if (duel_.games < 1 || duel_.games > kMaxGames)
      throw InputError("--games is from 1 to " + with_commas(kMaxGames));
    if (threads_ && (threads_ < 1 || threads_ > kMaxThreads))
      throw InputError("--threads is from 1 to " + with_commas(kMaxThreads));
  }

  std::vector<game::DuelResult> play(const std::vector<Rule>& rules,
                                     const scores::Table& scores) const {
    std::list<game::Game> games;
    for (const Rule& rule : rules) {
      games.emplace_back(rule, game_.symmetry, scores);
      with_scoring_hint(game_.score_files, game_.margin, [&] { game::check_scored(games.back()); });
    }
    const int cores = tbb::this_task_arena::max_concurrency();
    tbb::task_arena arena(std::min(threads_.value_or(cores), cores));
    Progress progress("Playing", 0, rules.size() * duel_.games, "game");
    std::vector<game::DuelResult> results;
    for (; !games.empty(); games.pop_front()) {
      results.push_back(
          arena.execute([&] { return game::duel(games.front(), duel_, showing(progress)); }));
    }
    return results;
  }

  std::vector<std::string> rules_;
  GameOptions game_;
  game::DuelOptions duel_;
  std::optional<int> threads_;
};

}  // namespace

std::unique_ptr<Command> make_duel() { return std::make_unique<Duel>(); }

}  // namespace jouseki::cli
