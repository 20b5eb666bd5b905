// Notices other jobs where locks bind one host only, as they do on NFS with `nolock`, on Lustre
// with `localflock`, and on sshfs.
//
// A lease is a small file that says what a job has claimed. The job rewrites it at every beat, so a
// lease that stops changing is a dead job's. Jobs that share their locks need not wait for that,
// and ignore each other's leases.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>
#include <string>

#include "base/stop.h"
#include "base/ticker.h"

namespace jouseki::run {

struct Claim {
  std::uint64_t first = 0;  // tasks
  std::uint64_t last = 0;
  bool assembly = false;

  bool overlaps(const Claim& other) const {
    return std::max(first, other.first) < std::min(last, other.last) ||
           (assembly && other.assembly);
  }
};

class Lease {
 public:
  static constexpr double kBeatSeconds = 2;

  // Claims nothing yet. `scope` is the same for jobs that are sure to see each other's locks.
  Lease(const std::filesystem::path& folder, const std::string& job, std::string scope,
        double beat_seconds = kBeatSeconds);
  ~Lease() { release(); }

  // Whether a job of another scope seems to be running. It goes by the clocks, and does not wait.
  static bool any_fresh(const std::filesystem::path& folder, const std::string& scope);

  const std::filesystem::path& path() const { return path_; }

  // These two wait until they can tell whether a rival lives: a beat if it does, and ten if it has
  // just died. They return the host of a rival that is in the way.
  //
  // Adds to what is claimed. Requires the locks on it.
  std::optional<std::string> take(const Claim& more, const StopFlag& stop);
  // Ends the lease. Any other job is a rival.
  std::optional<std::string> leave(const StopFlag& stop);

  void drop_assembly();

 private:
  using InTheWay = std::function<bool(const Claim&)>;

  std::optional<std::string> live_rival(const InTheWay& in_the_way, const StopFlag& stop) const;
  void set(const Claim& claim);
  void write(const std::filesystem::path& file) const;
  void beat();
  void release();

  std::filesystem::path path_;
  std::string scope_;
  double beat_seconds_;
  std::mutex mutex_;
  Claim claim_;
  std::optional<Ticker> beats_;
};

}  // namespace jouseki::run
