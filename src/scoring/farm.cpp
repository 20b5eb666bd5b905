#include "scoring/farm.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <thread>
#include <utility>

#include "base/typed_error.h"

namespace jouseki::scoring {
namespace {

using namespace std::chrono_literals;
using Seconds = std::chrono::duration<double>;

// About the time from the end of a search until the position that takes its place has arrived.
constexpr double kLocalDelay = 0.004;
constexpr double kRemoteDelay = 0.012;
constexpr double kMaxWaitingForEngine = 256;

// What each rank but the leader does.
class Farmhand {
 public:
  explicit Farmhand(cluster::Team& team) : team_(team) {}

  Bytes reply_to(ByteView bytes) {
    const FarmRequest request = FarmRequest::unpack(bytes);
    if (const auto& briefing = request.briefing) {
      queue_.emplace(briefing->engine, briefing->board, team_.threads(), team_.stop());
    }
    queue_->add(request.positions);
    FarmReply reply{queue_->take(Seconds(request.seconds)), {}};
    if (!is_introduced_) reply.engine = queue_->identity();
    is_introduced_ = is_introduced_ || (reply.engine && !reply.harvest.entries.empty());
    return reply.pack();
  }

 private:
  cluster::Team& team_;
  std::optional<Queue> queue_;
  bool is_introduced_ = false;
};

}  // namespace

Farm::Farm(cluster::Team& team, const engine::Settings& settings, Store& store)
    : team_(team),
      briefing_{settings, store.subject().board},
      store_(store),
      own_(settings, briefing_.board, team.threads(), team.stop()) {
  for (const cluster::Member& member : team.members()) {
    ranks_.push_back({static_cast<std::size_t>(member.threads)});
  }
  if (store.engine()) store.admit(own_.identify());
}

std::size_t Farm::engines() const {
  std::size_t sum = 0;
  for (const Rank& rank : ranks_) sum += rank.is_silent ? 0 : rank.engines;
  return sum;
}

std::size_t Farm::capacity() const {
  std::size_t sum = 0;
  for (const Rank& rank : ranks_) sum += capacity_of(rank);
  return sum;
}

double Farm::seconds_per_score() const {
  return scored_ == 0 ? 0 : engine_seconds_ / static_cast<double>(scored_);
}

std::size_t Farm::capacity_of(const Rank& rank) const {
  if (rank.is_silent) return 0;
  if (scored_ == 0) return rank.engines;
  const double delay = &rank == &ranks_.front() ? kLocalDelay : kRemoteDelay;
  const double waiting = std::min(delay / seconds_per_score(), kMaxWaitingForEngine);
  return rank.engines + std::lround(waiting * static_cast<double>(rank.engines));
}

void Farm::ask(std::span<const Key> positions) {
  backlog_.insert(backlog_.end(), positions.begin(), positions.end());
  hand_out();
}

// Every idle engine gets a position before any queue does.
void Farm::hand_out() {
  for (const bool may_wait : {false, true}) {
    for (Rank& rank : ranks_) {
      const std::size_t room = may_wait || rank.is_silent ? capacity_of(rank) : rank.engines;
      for (; rank.owed.size() < room && !backlog_.empty(); backlog_.pop_front()) {
        rank.owed.insert(backlog_.front());
        rank.unsent.push_back(backlog_.front());
      }
    }
  }
  own_.add(std::exchange(ranks_.front().unsent, {}));
  for (int number = 1; number < std::ssize(ranks_); ++number) send(number);
}

void Farm::send(int number) {
  Rank& rank = ranks_[number];
  if (rank.owes_reply || rank.owed.empty()) return;
  // New positions wait for the reply, so it must not take long beside a search.
  const double seconds = std::clamp(seconds_per_score() / 20, 0.005, 0.5);
  FarmRequest request{{}, std::exchange(rank.unsent, {}), seconds};
  if (!std::exchange(rank.is_briefed, true)) request.briefing = briefing_;
  team_.request(number, request.pack());
  rank.owes_reply = true;
}

std::vector<scores::Entry> Farm::collect() {
  team_.stop().check();
  hand_out();
  gather_own(ranks_.size() == 1 ? 50ms : 1ms);
  gather_replies();
  notice_silence();
  store_.add({});
  return std::exchange(arrived_, {});
}

void Farm::gather_own(Seconds longest) {
  const Harvest own = own_.take(longest);
  accept(0, {own, ranks_.front().is_admitted ? std::nullopt : own_.identity()});
}

void Farm::gather_replies() {
  while (const auto reply = team_.take_reply()) {
    ranks_[reply->rank].owes_reply = false;
    if (reply->error) std::rethrow_exception(reply->error);
    if (!reply->body.empty()) accept(reply->rank, FarmReply::unpack(reply->body));
  }
}

void Farm::accept(int number, const FarmReply& reply) {
  Rank& rank = ranks_[number];
  const auto& [entries, seconds] = reply.harvest;
  if (entries.empty()) return;
  // Forced positions are scored without an engine, so a rank may have scores before it has one.
  if (reply.engine && !rank.is_admitted) {
    try {
      store_.admit(*reply.engine);
    } catch (const InputError& error) {
      if (number == 0) throw;
      throw TypedError(
          cluster::FromRank(),
          cluster::name_of_rank(number, team_.members()[number].host) + ": " + error.what());
    }
    rank.is_admitted = true;
  }
  for (const scores::Entry& entry : entries) {
    // A rank that was silent may still send a score that has been asked of another since.
    if (rank.owed.erase(entry.key) == 0) continue;
    arrived_.push_back(entry);
    store_.add({&entry, 1});
    ++scored_;
  }
  engine_seconds_ += seconds;
}

void Farm::notice_silence() {
  for (int number = 1; number < std::ssize(ranks_); ++number) {
    Rank& rank = ranks_[number];
    rank.is_silent = team_.is_silent(number);
    if (!rank.is_silent) continue;
    backlog_.insert(backlog_.begin(), rank.owed.begin(), rank.owed.end());
    rank.owed.clear();
    rank.unsent.clear();
  }
}

std::vector<scores::Entry> Farm::close() {
  if (std::ranges::any_of(ranks_, [](const Rank& rank) { return !rank.owed.empty(); })) {
    team_.stop().raise();
  }
  own_.finish();
  store_.save();
  // Scores are left only if the job is ending early, and it has its reason for that already.
  const auto ignoring_errors = [](const auto& gather) {
    try {
      gather();
    } catch (const Error&) {
      return;
    }
  };
  ignoring_errors([this] { gather_own(0s); });
  const auto is_awaited = [](const Rank& rank) { return rank.owes_reply && !rank.is_silent; };
  for (; std::ranges::any_of(ranks_, is_awaited); std::this_thread::sleep_for(1ms)) {
    ignoring_errors([this] { gather_replies(); });
    notice_silence();
  }
  store_.save();
  return std::exchange(arrived_, {});
}

void serve_farm(cluster::Team& team) {
  team.serve(cluster::Duties{
      .service = std::bind_front(&Farmhand::reply_to, std::make_shared<Farmhand>(team))});
}

}  // namespace jouseki::scoring
