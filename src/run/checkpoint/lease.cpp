#include "run/checkpoint/lease.h"

#include <fcntl.h>
#include <fmt/format.h>

#include <map>
#include <random>
#include <thread>
#include <utility>

#include "base/bytes.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/launcher.h"
#include "base/progress.h"
#include "base/stopwatch.h"
#include "base/text.h"
#include "run/checkpoint/fields.h"

namespace jouseki::run {
namespace {

namespace fs = std::filesystem;

constexpr const char* kLeaseExtension = ".lease";
// A lease has expired when it has missed this many beats.
constexpr double kExpiryBeats = 10;
// The other host's clock may be wrong, so we must see this many go missing ourselves.
constexpr double kWatchedBeats = 2.5;

// Another job's lease, as it was read.
struct LeaseFile {
  fs::path path;
  std::string text;
  std::optional<Fields> fields;  // Nothing if it was read while being written, or is damaged.

  bool of_scope(const std::string& scope) const { return fields && fields->text("scope") == scope; }
  std::string host() const { return fields ? fields->text("host") : "another host"; }
  Claim claim() const {
    if (!fields) return {0, ~std::uint64_t{0}, true};
    return {fields->number("first"), fields->number("last"), fields->number("assembly") != 0};
  }
  double age_by_clock() const {
    return fields ? (double(now_ms()) - double(fields->number("beat-ms"))) / 1000 : 0;
  }
};

std::optional<LeaseFile> read_lease(const fs::path& path) {
  try {
    const File file(path, O_RDONLY);
    ::posix_fadvise(file.descriptor(), 0, 0, POSIX_FADV_DONTNEED);  // past this host's cache
    Bytes bytes(4096);
    bytes.resize(file.read_at(0, bytes));
    const std::string text(bytes.begin(), bytes.end());
    return LeaseFile{path, text, Fields::parse(text)};
  } catch (const Error&) {
    return {};
  }
}

std::vector<LeaseFile> leases_in(const fs::path& folder, const fs::path& own = {}) {
  std::vector<LeaseFile> found;
  for (const std::string& name : names_in(folder)) {
    if (!name.ends_with(kLeaseExtension) || name == own.filename()) continue;
    if (auto lease = read_lease(folder / name)) found.push_back(std::move(*lease));
  }
  return found;
}

// Of the jobs that the locks may not have told us about.
std::vector<LeaseFile> leases_beside(const fs::path& own, const std::string& scope,
                                     const std::function<bool(const Claim&)>& in_the_way) {
  refresh_listing(own.parent_path());
  std::vector<LeaseFile> found;
  for (LeaseFile& lease : leases_in(own.parent_path(), own)) {
    if (!in_the_way(lease.claim())) continue;
    if (lease.of_scope(scope)) {
      try_remove(lease.path);  // We have the locks that its job would hold if it lived.
    } else {
      found.push_back(std::move(lease));
    }
  }
  return found;
}

void sleep_for(double seconds) {
  std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
}

}  // namespace

Lease::Lease(const fs::path& folder, const std::string& job, std::string scope, double beat_seconds)
    : path_(folder / (job + kLeaseExtension)),
      scope_(std::move(scope)),
      beat_seconds_(beat_seconds) {
  Draft draft(path_);
  write(draft.path());
  draft.publish();
  beats_.emplace(std::chrono::duration<double>(beat_seconds), [this] { beat(); });
}

bool Lease::any_fresh(const fs::path& folder, const std::string& scope) {
  refresh_listing(folder);
  return std::ranges::any_of(leases_in(folder), [&](const LeaseFile& lease) {
    return lease.fields && !lease.of_scope(scope) &&
           lease.age_by_clock() < kExpiryBeats * kBeatSeconds;
  });
}

// Of two jobs that claim the same, the later to write sees the other. Both may; then each steps
// back for a random while.
std::optional<std::string> Lease::take(const Claim& more, const StopFlag& stop) {
  const Claim before = claim_;
  const Claim after = more.assembly ? Claim{before.first, before.last, true} : more;
  const InTheWay in_the_way = [&](const Claim& other) { return other.overlaps(more); };
  while (true) {
    set(after);
    if (leases_beside(path_, scope_, in_the_way).empty()) return {};
    set(before);
    std::random_device random;
    sleep_for(std::uniform_real_distribution(0.0, beat_seconds_ / 8)(random));
    if (auto rival = live_rival(in_the_way, stop)) return rival;
  }
}

std::optional<std::string> Lease::leave(const StopFlag& stop) {
  release();
  return live_rival([](const Claim&) { return true; }, stop);
}

void Lease::drop_assembly() { set({claim_.first, claim_.last, false}); }

// Removes the leases that expire while it watches them.
std::optional<std::string> Lease::live_rival(const InTheWay& in_the_way,
                                             const StopFlag& stop) const {
  std::map<fs::path, std::pair<std::string, Stopwatch>> first_seen;
  for (bool mentioned = false;; sleep_for(beat_seconds_ / 10)) {
    const std::vector<LeaseFile> rivals = leases_beside(path_, scope_, in_the_way);
    if (rivals.empty()) return {};
    stop.check();
    for (const LeaseFile& lease : rivals) {
      const auto& [text, since] =
          first_seen.try_emplace(lease.path, lease.text, Stopwatch()).first->second;
      if (lease.text != text) return lease.host();
      const double watched = since.seconds() / beat_seconds_;
      if (watched > kWatchedBeats / 2 && !std::exchange(mentioned, true)) {
        say(fmt::format("A job on {} seems to have died. Making sure takes up to {:.0f} s.",
                        printable(lease.host()), kExpiryBeats * beat_seconds_));
      }
      if (watched > kWatchedBeats &&
          std::max(watched, lease.age_by_clock() / beat_seconds_) > kExpiryBeats) {
        try_remove(lease.path);
      }
    }
  }
}

void Lease::set(const Claim& claim) {
  const std::scoped_lock lock(mutex_);
  claim_ = claim;
  write(path_);
}

// In place, and always in the same size, so that what other hosts have cached of its name and size
// stays true.
void Lease::write(const fs::path& file) const {
  const auto padded = [](std::uint64_t number) { return fmt::format("{:015}", number); };
  Fields fields;
  fields.set("host", host_name());
  fields.set("scope", scope_);
  fields.set("first", padded(claim_.first));
  fields.set("last", padded(claim_.last));
  fields.set("assembly", claim_.assembly ? 1 : 0);
  fields.set("beat-ms", padded(now_ms()));
  File lease(file, O_WRONLY | O_CREAT);
  lease.write(fields.to_string());
  lease.close();
}

void Lease::beat() {
  try {
    const std::scoped_lock lock(mutex_);
    write(path_);
  } catch (const Error&) {
    return;  // If the folder is gone or the disk has failed, the work itself will say so.
  }
}

void Lease::release() {
  beats_.reset();
  try_remove(path_);
}

}  // namespace jouseki::run
