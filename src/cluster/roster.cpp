#include "cluster/roster.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/progress.h"
#include "base/typed_error.h"
#include "base/units.h"

namespace jouseki::cluster {
namespace {

using namespace std::chrono_literals;

constexpr int kPingsInPatience = 8;

}  // namespace

Roster::Roster(Link& link, Clock& clock, std::vector<Member> members, StopFlag& stop,
               double patience)
    : link_(link),
      clock_(clock),
      members_(std::move(members)),
      contacts_(link.ranks()),
      stop_(stop),
      patience_(patience),
      awake_(clock) {
  for (int rank = 1; rank < size(); ++rank) ping(rank);
}

void Roster::assign(int rank, const Order& order) {
  link_.send(rank, order.pack());
  ++contacts_[rank].due;
}

std::optional<Roster::Reply> Roster::receive() {
  using Kind = Answer::Kind;
  while (const auto message = link_.receive()) {
    const int rank = message->sender;
    Answer answer = Answer::unpack(message->body);
    Contact& contact = contacts_[rank];
    contact.heard = awake_.seconds();
    if (std::exchange(contact.silent, false)) {
      say(fmt::format("Warning over: {} answers again.", name(rank)));
    }
    members_[rank].busy_seconds += static_cast<double>(answer.busy_us) / 1e6;

    if (answer.kind == Kind::pong) {
      contact.pinged = false;
    } else if (answer.kind == Kind::stopping) {
      stop_.raise();
    } else if (answer.kind == Kind::goodbye) {
      contact.gone = true;
    } else {
      --contact.due;
      if (contact.forgotten == 0) return Reply{rank, std::move(answer)};
      --contact.forgotten;
    }
  }
  return {};
}

bool Roster::check(const Reply& reply) const {
  const auto& [rank, answer] = reply;
  if (answer.kind == Answer::Kind::done) return true;
  if (answer.kind == Answer::Kind::stopped) {
    stop_.raise();
    return false;
  }
  const std::string message = (size() > 1 ? name(rank) + ": " : "") + answer.error;
  if (answer.kind == Answer::Kind::refused) throw TypedError(FromRank(), message);
  throw TypedError<FromRank, Error>({}, message);
}

void Roster::forget_assignments() {
  for (Contact& contact : contacts_) contact.forgotten = contact.due;
}

void Roster::watch() {
  const double now = awake_.seconds();
  if (stop_.raised() && !stopped_at_) {
    stopped_at_ = now;
    tell_all(Order::Kind::stop);
  }
  for (int rank = 1; rank < size(); ++rank) {
    Contact& contact = contacts_[rank];
    const double quiet = now - contact.heard;
    if (quiet > patience_ / kPingsInPatience && !contact.pinged) {
      ping(rank);
    }
    if (quiet > patience_) give_up_on(rank, quiet);
    if (stopped_at_ && now - *stopped_at_ > kStopSeconds && contact.due > 0) {
      give_up_on(rank, std::max(quiet, kStopSeconds));
    }
  }
}

void Roster::dismiss() {
  tell_all(Order::Kind::dismiss);
  const auto awaited = [](const Contact& contact) { return !contact.gone && !contact.silent; };
  const auto others = std::span(contacts_).subspan(1);
  const double start = awake_.seconds();
  for (const Backoff backoff(clock_, 2ms); std::ranges::any_of(others, awaited); backoff.sleep()) {
    receive();
    const double now = awake_.seconds();
    const double allowed = stop_.raised() ? kStopSeconds : patience_;
    for (int rank = 1; rank < size(); ++rank) {
      const double quiet = now - std::max(start, contacts_[rank].heard);
      if (!contacts_[rank].gone && quiet >= allowed) give_up_on(rank, quiet);
    }
  }
  if (!std::ranges::all_of(others, &Contact::gone)) link_.abandon();
}

void Roster::ping(int rank) {
  contacts_[rank].pinged = true;
  link_.send(
      rank,
      Order{.kind = Order::Kind::ping, .body = Packer().put_text(members_[0].host).take()}.pack());
}

void Roster::tell_all(Order::Kind kind) {
  for (int rank = 1; rank < size(); ++rank) link_.send(rank, Order{kind}.pack());
}

void Roster::give_up_on(int rank, double seconds) {
  if (std::exchange(contacts_[rank].silent, true)) return;
  say(fmt::format("Warning: {} has not answered for {}, so the job goes on without it.", name(rank),
                  format_duration(seconds)));
}

}  // namespace jouseki::cluster
