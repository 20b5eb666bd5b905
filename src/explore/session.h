// All that lasts from one request to the next: the scores, the engine, and what has been worked out
// for the last few rules.
#pragma once

#include <list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "explore/games.h"
#include "explore/library.h"
#include "explore/searcher.h"

namespace jouseki::explore {

// What the command line has said.
struct Setup {
  std::string rule;  // as it was typed, for a request that names none
  Board board;
  protocol::OfferSymmetry symmetry;
  game::Trust trust{};
  std::optional<int> obvious{};  // A score this far from zero needs no learning.
  Intake intake;

  scores::Table scores{};
  scores::Ruleset ruleset;     // that they are for
  bool serves_any_rule;        // If not, a rule of another ruleset has no scores.
  std::string getting_scores;  // a sentence to show where some are missing

  std::optional<Library> library{};
  std::vector<std::string> library_warnings{};
  std::optional<EngineSetup> engine{};
};

// A rule at a margin.
struct Subject {
  Subject(const Rule& rule, const Setup& setup, const scores::Table& scores, int margin)
      : analyst(rule, setup.symmetry, scores, {margin, setup.trust.error, setup.trust.enough}) {}

  const Rule& rule() const { return analyst.game().rule(); }

  game::Analyst analyst;
  std::optional<Holes> holes;             // until a score changes
  std::map<std::string, int> deepenings;  // of each transcript that has had any
};

class Session {
 public:
  // Solves the first rule, and finds the library's holes if the scores allow. Throws InputError as
  // a Searcher does.
  explicit Session(Setup setup);

  const Setup& setup() const { return setup_; }
  // It lasts until the next call. Throws InputError if the scores contradict themselves there.
  Subject& subject(const Rule& rule, int margin);
  // Sentences that say whose scores the subject has, or why it has none.
  std::string describe_scores(const Subject& subject) const;

  // Has the engine work on a task, and takes in the scores that it has found so far. Returns
  // nothing if there is no engine for the subject.
  std::optional<Searcher::Status> search(const Subject& subject, Task task);

 private:
  bool has_scores_for(const Rule& rule) const;
  void check_agreement(const Rule& rule, int margin) const;
  void take_in(const scores::Entry& entry);

  Setup setup_;
  scores::Table no_scores_;
  std::list<Subject> subjects_;  // from the one that was asked about last
  std::unique_ptr<Searcher> searcher_;
  scores::Origin of_engine_;
};

}  // namespace jouseki::explore
