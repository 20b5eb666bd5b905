#include "explore/searcher.h"

#include <utility>

#include "base/progress.h"
#include "scoring/farm.h"

namespace jouseki::explore {

// They have a flag of their own, so that a search can be given up and the program go on.
struct Searcher::Engines {
  explicit Engines(EngineSetup& setup)
      : team(stop, {.threads = setup.engines, .use_mpi = false}),
        farm(team, setup.settings, setup.store) {}

  StopFlag stop;
  cluster::Team team;
  scoring::Farm farm;
};

Searcher::Searcher(EngineSetup setup, scores::Table scores)
    : setup_(std::move(setup)),
      scores_(std::move(scores)),
      engines_(std::make_unique<Engines>(setup_)),
      origin_(setup_.store.origin()),
      thread_(&Searcher::work, this) {}

Searcher::~Searcher() {
  {
    const std::scoped_lock lock(mutex_);
    is_ending_ = true;
  }
  has_task_.notify_one();
  thread_.join();
}

Searcher::News Searcher::attend_to(Task task) {
  const std::scoped_lock lock(mutex_);
  const auto ended = ended_.find(task.name);
  if (ended != ended_.end() && (task.is_poll || ended->second.empty())) {
    return {std::exchange(news_, {}), {false, ended->second, scored_, origin_}};
  }
  if (!current_ || (current_ != task.name && !task.is_poll)) {
    ended_.erase(task.name);
    current_ = std::move(task.name);
    next_ = std::move(task.questions);
    has_task_.notify_one();
  }
  return {std::exchange(news_, {}), {true, "", scored_, origin_}};
}

std::size_t Searcher::capacity() const { return engines_ ? engines_->farm.capacity() : engines(); }

// An interrupted task may have asked for some of them already.
void Searcher::ask(std::span<const Key> positions) {
  if (!engines_) engines_ = std::make_unique<Engines>(setup_);
  std::vector<Key> fresh;
  for (const Key position : positions) {
    if (awaited_.insert(position).second) fresh.push_back(position);
  }
  engines_->farm.ask(fresh);
}

std::vector<scores::Entry> Searcher::collect() {
  std::vector<scores::Entry> entries = engines_->farm.collect();
  publish(entries);
  return entries;
}

void Searcher::work() {
  const auto error_of = [](const auto& act) -> std::string {
    try {
      act();
    } catch (const Interrupted&) {
    } catch (const std::exception& error) {
      say(std::string("The search failed: ") + error.what());
      return error.what();
    }
    return "";
  };
  for (std::unique_lock lock(mutex_); !is_ending_;) {
    has_task_.wait(lock, [this] { return next_ || is_ending_; });
    const auto questions = std::exchange(next_, {}).value_or(std::vector<Question>());
    lock.unlock();
    const std::string error = error_of([&] { pursue(questions); });
    if (!error.empty()) error_of([this] { dismiss_engines(); });
    lock.lock();
    if (current_ && !next_) ended_[*std::exchange(current_, {})] = error;
  }
  error_of([this] { dismiss_engines(); });
}

void Searcher::pursue(const std::vector<Question>& questions) {
  for (const Question& question : questions) {
    check_not_interrupted();
    if (question.trust.enough != setup_.settings.effort) dismiss_engines();
    setup_.settings.effort = question.trust.enough.value();
    question.ask({scores_, *this, question.trust,
                  [this](const game::Headway&) { check_not_interrupted(); }});
  }
  while (!awaited_.empty()) {
    check_not_interrupted();
    scores_.set(collect());
  }
  setup_.store.save();
}

void Searcher::check_not_interrupted() {
  const std::scoped_lock lock(mutex_);
  if (next_ || is_ending_) throw Interrupted();
}

void Searcher::dismiss_engines() {
  if (!engines_) return;
  awaited_.clear();
  const std::vector<scores::Entry> last = std::exchange(engines_, {})->farm.close();
  publish(last);
  scores_.set(last);
}

// Requires entries that are not yet in the table. A score that replaces another may unsettle any
// task.
void Searcher::publish(std::span<const scores::Entry> entries) {
  if (entries.empty()) return;
  bool replaces = false;
  for (const scores::Entry& entry : entries) {
    awaited_.erase(entry.key);
    replaces = replaces || scores_.find(entry.key);
  }
  scores::Origin origin = setup_.store.origin();
  const std::scoped_lock lock(mutex_);
  if (replaces) ended_.clear();
  news_.insert(news_.end(), entries.begin(), entries.end());
  scored_ += entries.size();
  origin_ = std::move(origin);
}

}  // namespace jouseki::explore
