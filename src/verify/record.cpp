#include "verify/record.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>

#include "base/folder.h"
#include "base/progress.h"
#include "base/text.h"
#include "base/typed_error.h"
#include "result/format.h"
#include "run/checkpoint/job_log.h"
#include "run/checkpoint/shard.h"
#include "run/slices.h"

namespace jouseki::verify {
namespace {

namespace fs = std::filesystem;

// Raise it when the tasks or the stretches change, so that unfinished checks start again.
constexpr std::uint64_t kShardVersion = 1;

// The files of one kind of check.
class Ledger {
 public:
  // What the jobs of a check have found together.
  struct Work {
    std::uint64_t tasks = 0;
    std::uint64_t parts = 1;
    Stretches stretches{};
  };

  Ledger(const run::RunFolder& folder, bool quick)
      : run_(folder), folder_(folder.verified()), kind_(quick ? "quick" : "full") {}

  fs::path verdict_path() const { return folder_ / (kind_ + ".txt"); }

  // Nothing if it is missing or damaged.
  std::optional<run::Fields> verdict() const {
    try {
      return run::Fields::read(verdict_path());
    } catch (const Error&) {
      return {};
    }
  }

  // When the latest check of either kind failed, or 0 if neither verdict is a failure.
  std::uint64_t failed_ms() const {
    std::uint64_t latest = 0;
    for (const bool quick : {false, true}) {
      if (const auto fields = Ledger(run_, quick).verdict(); fields && fields->has("problem")) {
        latest = std::max(latest, fields->number("finished-ms"));
      }
    }
    return latest;
  }

  std::uint64_t key(const Identity& identity) const {
    const std::optional<run::Fields> before = verdict();
    return result::crc64(Packer()
                             .put(kShardVersion)
                             .put(identity.checksum())
                             .put(failed_ms())
                             .put<std::uint64_t>(before ? before->checksum() : 0)
                             .take());
  }

  void write(std::uint64_t key, const std::string& job, const Work& work) const {
    run::ShardWriter shard({folder_ / (stem(key) + job + ".shard"), key}, false);
    shard.add(Packer().put(work.tasks).put(work.parts).take());
    for (const auto& [task, stretch] : work.stretches) {
      shard.add(Packer().put(task).put_list(stretch.pack()).take());
    }
    shard.publish(work.stretches.size());
  }

  Work read(std::uint64_t key) const {
    std::vector<std::string> names = names_in(folder_);
    std::ranges::sort(names);  // A job's name starts with its time.
    Work work;
    for (const std::string& name : names) {
      if (!name.starts_with(stem(key)) || !name.ends_with(".shard")) continue;
      try {
        add_shard({folder_ / name, key}, work);
      } catch (const result::DamagedFile&) {
        continue;  // Its tasks are checked again.
      }
    }
    return work;
  }

  // Removes the shards and their drafts, except those of one key.
  void sweep(std::optional<std::uint64_t> keep = {}) const {
    for (const std::string& name : names_in(folder_)) {
      if (name.starts_with(kind_ + '-') && !(keep && name.starts_with(stem(*keep)))) {
        try_remove(folder_ / name);
      }
    }
  }

 private:
  std::string stem(std::uint64_t key) const { return fmt::format("{}-{:016x}-", kind_, key); }

  static void add_shard(const run::ShardId& id, Work& work) {
    run::ShardReader shard(id);
    std::vector<Bytes> records;
    while (records.size() <= shard.variants()) {
      const ByteView record = shard.next();
      records.emplace_back(record.begin(), record.end());
    }
    shard.finish();

    Unpacker head(records.at(0));
    work.tasks = head.get<std::uint64_t>();
    work.parts = head.get<std::uint64_t>();
    for (const Bytes& record : std::span(records).subspan(1)) {
      Unpacker fields(record);
      const auto task = fields.get<std::uint64_t>();
      add_stretch(task, Stretch::unpack(fields.get_list<std::uint8_t>()), work.stretches);
    }
  }

  run::RunFolder run_;
  fs::path folder_;
  std::string kind_;
};

std::optional<std::string> first_problem(const Stretches& stretches) {
  for (const auto& [task, stretch] : stretches) {
    if (!stretch.problems.empty()) return stretch.problems[0];
    const auto before = stretches.find(task - 1);
    if (before == stretches.end() || before->second.moves != stretch.moves) continue;
    if (auto problem = stretch.problem_after(before->second)) return problem;
  }
  return {};
}

Check finished_check(bool quick, const run::Fields& verdict) {
  const std::uint64_t tasks = verdict.number("tasks");
  return {quick, verdict.number("finished-ms"),
          verdict.has("problem") ? std::optional(verdict.text("problem")) : std::nullopt, tasks,
          tasks};
}

Check unfinished_check(bool quick, const Ledger::Work& work) {
  std::vector<bool> done(work.tasks);
  for (const auto& [task, stretch] : work.stretches) done.at(task) = true;
  return {quick,      std::nullopt, first_problem(work.stretches),           work.stretches.size(),
          work.tasks, work.parts,   run::unfinished_shares(done, work.parts)};
}

}  // namespace

Record::Record(const fs::path& run, bool quick, std::uint64_t parts, bool need)
    : folder_(run::RunFolder::of(run)),
      quick_(quick),
      parts_(parts),
      need_(need),
      job_(run::new_job_name()) {
  try {
    if (!is_there(folder_.path() / result::kPlanName)) {
      throw Error(printable(run.string()) + " is not a run that has its plan");
    }
    open();
  } catch (const Error& reason) {
    if (!need) return;
    throw TypedError(NoRecord(),
                     fmt::format("no record of the check can be kept: {}", reason.what()));
  }
}

void Record::open() {
  make_folder(folder_.verified());
  const Probe writable(folder_.verified());
  identity_ = identity_of(folder_);
  if (identity_->too_recent) std::this_thread::sleep_for(std::chrono::seconds(2));
  const Ledger ledger(folder_, quick_);
  failed_ms_ = ledger.failed_ms();
  key_ = ledger.key(*identity_);
  ledger.sweep(key_);
  kept_ = true;
}

Stretches Record::stretches(std::uint64_t tasks) {
  tasks_ = tasks;
  if (kept_) {
    refresh_listing(folder_.verified());
    Ledger::Work work = Ledger(folder_, quick_).read(key_);
    // A job that ends the check removes the shards, so what was read before is kept.
    for (auto& [task, stretch] : work.stretches) add_stretch(task, std::move(stretch), of_others_);
  }
  Stretches all = of_others_;
  for (const auto& [task, stretch] : own_) add_stretch(task, stretch, all);
  return all;
}

void Record::add(std::uint64_t task, Stretch stretch) { own_.emplace(task, std::move(stretch)); }

void Record::keep_up() {
  constexpr double kIntervalSeconds = 5;
  if (since_save_.seconds() > kIntervalSeconds) save();
}

void Record::save() {
  since_save_.restart();
  if (!kept_ || own_.size() == saved_) return;
  try {
    Ledger(folder_, quick_).write(key_, job_, {tasks_, parts_, own_});
    saved_ = own_.size();
  } catch (const Error& failure) {
    give_up(failure);
  }
}

void Record::check_unchanged() const {
  if (!identity_ || identity_of(folder_).state == identity_->state) return;
  throw Error(fmt::format("the result in {} changed while it was being checked; verify it again",
                          folder_.name()));
}

void Record::conclude(const std::vector<std::string>& problems) {
  if (!identity_) {
    if (!problems.empty() && history_of(folder_.path()).verified()) {
      say("Warning: this failure cannot be recorded, so the run's record still shows a pass.");
    }
    return;
  }
  const Ledger ledger(folder_, quick_);
  const Ledger other(folder_, !quick_);
  run::Fields verdict;
  verdict.set("files", identity_->checksum());
  verdict.set("job", job_);
  verdict.set("finished-ms", now_ms());
  verdict.set("tasks", tasks_);
  if (!problems.empty()) {
    verdict.set("problem", problems[0].substr(0, problems[0].find_first_of("\r\n")));
    // What the other kind of check has found may be from before the damage.
    other.sweep();
    if (const auto pass = other.verdict(); pass && !pass->has("problem")) {
      try_remove(other.verdict_path());
    }
  } else if (ledger.failed_ms() > failed_ms_) {
    throw Error(
        fmt::format("another check of {} has found damage while this one ran; verify it again",
                    folder_.name()));
  }
  try {
    Draft draft(ledger.verdict_path());
    verdict.write(draft.path());
    draft.publish();
  } catch (const Error& failure) {
    // Even on a full disk, a failure must not leave an earlier pass standing.
    if (!problems.empty()) try_remove(Ledger(folder_, false).verdict_path());
    return give_up(failure);
  }
  ledger.sweep();
  // A full check does all that a quick one does, so its pass overrules an earlier failure.
  if (const auto overruled = other.verdict();
      !quick_ && problems.empty() && overruled && overruled->has("problem")) {
    try_remove(other.verdict_path());
  }
}

void Record::give_up(const Error& failure) {
  if (need_) throw Error(failure.what());
  if (std::exchange(kept_, false)) {
    say(fmt::format("Warning: the check is not recorded: {}.", failure.what()));
  }
}

bool History::failed() const {
  return std::ranges::any_of(checks, [](const Check& check) { return check.problem.has_value(); });
}

bool History::verified() const {
  return !failed() && std::ranges::any_of(checks, [](const Check& check) {
    return !check.quick && check.finished_ms;
  });
}

History history_of(const fs::path& run) {
  const run::RunFolder folder = run::RunFolder::of(run);
  History history;
  if (::access((folder.verified() / ".").c_str(), R_OK) != 0) return history;
  const Identity identity = identity_of(folder);
  for (const bool quick : {false, true}) {
    const Ledger ledger(folder, quick);
    if (const std::optional<run::Fields> verdict = ledger.verdict()) {
      if (verdict->has("files") && verdict->number("files") == identity.checksum()) {
        history.checks.push_back(finished_check(quick, *verdict));
      } else {
        history.outdated = true;
      }
    }
    const Ledger::Work work = ledger.read(ledger.key(identity));
    if (!work.stretches.empty()) history.checks.push_back(unfinished_check(quick, work));
  }
  return history;
}

}  // namespace jouseki::verify
