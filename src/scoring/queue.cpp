#include "scoring/queue.h"

#include <utility>

#include "base/stopwatch.h"

namespace jouseki::scoring {

Queue::Queue(engine::Settings settings, Board board, int engines, StopFlag& stop)
    : pool_(std::move(settings), std::nullopt),
      engines_(pool_.engines(engines, stop)),
      board_(board),
      stop_(stop) {}

Queue::~Queue() {
  if (const std::scoped_lock lock(mutex_); searching_ > 0) stop_.raise();
  finish();
}

engine::Identity Queue::identify() {
  engines_.front().start(board_, stop_);
  return identity().value();
}

void Queue::add(std::span<const Key> positions) {
  const std::scoped_lock lock(mutex_);
  waiting_.insert(waiting_.end(), positions.begin(), positions.end());
  while (threads_.size() < std::min(engines_.size(), searching_ + waiting_.size())) {
    threads_.emplace_back(&Queue::work, this, std::ref(engines_[threads_.size()]));
  }
  for (std::size_t i = 0; i < std::min(positions.size(), threads_.size()); ++i)
    has_work_.notify_one();
}

Harvest Queue::take(std::chrono::duration<double> longest) {
  std::unique_lock lock(mutex_);
  low_water_ = waiting_.size() / 2;
  has_news_.wait_for(lock, longest, [this] { return is_ripe(); });
  if (failure_ && harvest_.entries.empty()) std::rethrow_exception(failure_);
  return std::exchange(harvest_, {});
}

void Queue::finish() {
  {
    const std::scoped_lock lock(mutex_);
    finishing_ = true;
  }
  has_work_.notify_all();
  threads_.clear();
}

bool Queue::is_ripe() const {
  return failure_ || (!harvest_.entries.empty() && waiting_.size() <= low_water_);
}

void Queue::work(engine::Engine& engine) {
  std::unique_lock lock(mutex_);
  while (true) {
    has_work_.wait(lock, [this] { return finishing_ || !waiting_.empty(); });
    if (finishing_ || failure_) return;
    const Key key = waiting_.front();
    waiting_.pop_front();
    ++searching_;
    if (is_ripe()) has_news_.notify_one();
    lock.unlock();

    const Stopwatch clock;
    try {
      const scores::Score score = engine.score(Position::from_key(key, board_), stop_);
      lock.lock();
      harvest_.entries.push_back({key, score});
      harvest_.seconds += clock.seconds();
    } catch (const Stopped&) {
      lock.lock();
      finishing_ = true;
    } catch (...) {
      if (!lock.owns_lock()) lock.lock();
      if (!failure_) failure_ = std::current_exception();
    }
    --searching_;
    if (is_ripe()) has_news_.notify_one();
  }
}

}  // namespace jouseki::scoring
