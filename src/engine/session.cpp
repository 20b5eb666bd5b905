#include "engine/session.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/stopwatch.h"
#include "base/text.h"
#include "base/typed_error.h"
#include "base/units.h"
#include "engine/command_line.h"
#include "engine/rapfi.h"

namespace jouseki::engine {
namespace {

using Kind = gomocup::Reply::Kind;

// In seconds.
constexpr double kStartPatience = 10;
constexpr double kMovePatience = 3;  // on top of what the limits allow
constexpr double kFirstReminder = 0.002;

constexpr int kMaxReminders = 16;
constexpr double kSlowestNodesPerSecond = 10'000;
constexpr std::size_t kMaxStartMessages = 50;

template <class Cause>
[[noreturn]] void fail_as(const std::string& what) {
  throw TypedError<Cause, EngineError>({}, what);
}

// The run may have begun in a folder that went with its job, or that this node does not have.
std::filesystem::path folder_for(const Settings& settings, const std::filesystem::path& program) {
  std::error_code unknown;
  return is_directory(settings.folder, unknown) ? settings.folder : program.parent_path();
}

std::optional<std::int32_t> score_of(const gomocup::Evaluation& evaluation,
                                     const std::string& line) {
  if (evaluation.was_too_short()) {
    fail_as<TooShort>("ended before it had searched one move deep, in " + excerpt(line));
  }
  if (evaluation.was_skipped()) return {};
  if (evaluation.score) return evaluation.score;
  throw EngineError("printed a score that is no whole number or mate, in " + excerpt(line));
}

}  // namespace

Session::Session(const Settings& settings, Board board)
    : settings_(settings),
      board_(board),
      command_(split_command(settings.command)),
      folder_(folder_for(settings, command_[0])),
      process_(command_, folder_) {}

void Session::await_start(const StopFlag& stop) {
  const Stopwatch clock;
  process_.send(gomocup::start(board_));
  const Deadline deadline = deadline_in(slack_ * kStartPatience);
  while (const auto reply = hear(deadline, stop)) {
    start_seconds_ = clock.seconds();
    if (reply->kind == Kind::ok) return;
    const std::string refusal = fmt::format("refused START {} with ", board_.size());
    if (reply->kind == Kind::error) throw EngineError(refusal + excerpt(line_));
    if (reply->kind == Kind::unknown || line_ + '\n' == gomocup::start(board_)) {
      fail_as<Unfit>(refusal + excerpt(line_) + ", so it does not speak the Gomocup protocol");
    }
    keep_message();
  }
  throw EngineError("did not answer START within " + format_duration(slack_ * kStartPatience));
}

// An engine need not answer ABOUT, so a START after it shows when there is no more to come.
bool Session::ask_about(const StopFlag& stop) {
  const Deadline deadline = deadline_in(slack_ * kStartPatience);
  try {
    process_.send(std::string(gomocup::kAbout) + gomocup::start(board_));
    while (const auto reply = hear(deadline, stop)) {
      if (reply->kind == Kind::ok) return true;
      if (reply->kind == Kind::other && identity_.about.empty()) identity_.about = printable(line_);
    }
  } catch (const EngineError&) {
    return false;
  }
  return false;
}

const Identity& Session::identify() {
  identity_.read_files(command_, folder_);
  return identity_;
}

Answer Session::ask(std::span<const Point> moves, const StopFlag& stop) {
  if (std::exchange(has_played_, true)) clear_board(stop);
  process_.skip_lines();
  remark_.clear();
  refusal_.clear();
  process_.send(gomocup::terms(settings_) + gomocup::question(board_, moves));
  const Deadline deadline = deadline_in(move_patience());
  std::optional<std::pair<gomocup::Evaluation, std::string>> last;
  while (const auto reply = hear(deadline, stop)) {
    if (reply->kind == Kind::error) throw EngineError("answered " + excerpt(line_));
    if (reply->kind == Kind::unknown) refusal_ = line_;
    if (reply->kind == Kind::evaluation) last = {reply->evaluation, line_};
    if (rapfi::opens_database(line_)) reopened_database_ = true;
    if (reply->kind != Kind::move) continue;
    // An engine that plays where it cannot has scored some other position.
    if (!reply->point || std::ranges::count(moves, *reply->point) > 0) {
      throw EngineError("made the illegal move " + excerpt(line_));
    }
    if (last) return {*reply->point, score_of(last->first, last->second)};
    // Rapfi prints no score when its database chooses the move, or when every defence is forbidden.
    if (rapfi::is_named_in(identity_.about)) return {*reply->point, {}};
    throw EngineError("moved without printing a score such as 'MESSAGE Eval 35'");
  }
  fail_as<TooSlow>("did not move within " + format_duration(move_patience()));
}

std::string Session::with_last_words(const std::string& cause) const {
  const std::string errors = process_.last_errors();
  if (!errors.empty()) return cause + "; its standard error ends with " + excerpt(errors);
  const std::string& remark = refusal_.empty() ? remark_ : refusal_;
  if (remark.empty() || cause.find('"') != cause.npos) return cause;
  return cause + "; it said " + excerpt(remark);
}

std::optional<gomocup::Reply> Session::hear(Deadline deadline, const StopFlag& stop) {
  std::optional<std::string> line;
  do {
    line = process_.read_line(deadline, stop);
    if (!line) return {};
  } while (line->empty());
  line_ = std::move(*line);
  if (rapfi::cannot_load_weights(line_)) load_failure_ = ", after " + excerpt(line_);
  if (rapfi::gives_up_on_weights(line_)) {
    fail_as<Unfit>("would score with a weaker model than its configuration names. It said " +
                   excerpt(line_) + load_failure_);
  }
  const auto reply = gomocup::Reply::parse(line_, board_);
  if (reply.kind != Kind::ok && reply.kind != Kind::move) remark_ = line_;
  return reply;
}

void Session::keep_message() {
  if (identity_.messages.size() == kMaxStartMessages) return;
  identity_.messages.push_back(printable(line_));
}

// Rapfi drops what it is sent just after its move, and may call the rest of the line an error. So
// START is repeated until the engine says OK: at once after an error, and otherwise when the answer
// is much later than the last one was. A second OK does no harm.
void Session::clear_board(const StopFlag& stop) {
  const Deadline limit = deadline_in(slack_ * kStartPatience);
  double patience = kFirstReminder + 2 * start_seconds_;
  for (int sent = 1; sent <= kMaxReminders; ++sent, patience *= 4) {
    const Stopwatch clock;
    process_.send(gomocup::start(board_));
    const Deadline deadline = sent < kMaxReminders ? std::min(limit, deadline_in(patience)) : limit;
    while (const auto reply = hear(deadline, stop)) {
      start_seconds_ = clock.seconds();
      if (reply->kind == Kind::ok) return;
      if (reply->kind == Kind::error) break;
    }
  }
  throw EngineError("no longer answers START with OK");
}

double Session::move_patience() const {
  const auto [nodes, milliseconds] = settings_.effort;
  const double allowed = milliseconds > 0 ? 2 * static_cast<double>(milliseconds) / 1000
                                          : static_cast<double>(nodes) / kSlowestNodesPerSecond;
  return slack_ * (kMovePatience + allowed);
}

}  // namespace jouseki::engine
