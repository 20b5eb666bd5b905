// A store is a folder that keeps every score that one engine has given, for one ruleset and board.
//
//   jouseki-store.txt     the ruleset, the board and the engine's command
//   jouseki-engine.txt    what tells that engine from another
//   scores-JOB-N.shard    a batch
//
// Every job writes batches under a name of its own, so any number of jobs can share a store, on any
// hosts and with no lock. A job writes its latest batch again each second that it has grown, until
// the batch is full. So a kill loses a second of work, and a slow engine leaves few files.
//
// Nothing is written before the first score, so an engine that has given none may be replaced.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/stopwatch.h"
#include "engine/identity.h"
#include "engine/settings.h"
#include "scores/effort_tally.h"
#include "scores/table.h"

namespace jouseki::scoring {

// The cause of an error: the folder is not a store, or is one for other scores.
struct OtherStore {};

class Store {
 public:
  // What all the scores of a store have in common.
  struct Subject {
    static Subject of(Board board, const engine::Settings& engine);

    Board board;
    scores::Ruleset ruleset;
    std::string engine;  // its command, without folders
    // Two models may differ only in their folders, so the arguments count in full. The program's
    // own folder does not, as the program is known by its contents.
    std::uint64_t arguments_checksum = 0;
  };

  // Nothing if the folder is not a store. Throws InputError if it is one that cannot be read.
  static std::optional<Store> open(const std::filesystem::path& folder);
  static bool is_in(const std::filesystem::path& folder);
  // Whether a file of this path would be taken for one of a store's own.
  static bool owns(const std::filesystem::path& file);

  // Opens a store, or prepares one in a folder that is empty or absent. Throws InputError if the
  // folder is an OtherStore.
  Store(std::filesystem::path folder, Subject subject);

  const Subject& subject() const { return subject_; }
  // Nothing if no engine has given a score yet. Throws InputError if its record is damaged.
  std::optional<engine::Identity> engine() const;

  // The deepest score of each position. A damaged batch is left out, and `on_damage` hears why.
  scores::Table read(const std::function<void(const std::string&)>& on_damage);
  // The same, but it throws InputError for a damaged batch.
  scores::Table read();
  // How many scores have been read or added, those that others have replaced included.
  std::uint64_t searches() const { return efforts_.total(); }
  // Of all the scores that have been read or added. It has no layer if there were none.
  scores::Origin origin() const;

  // Makes the folder, and records the engine or checks it. Call it before adding its scores. Throws
  // InputError if the store's scores are another engine's.
  void admit(const engine::Identity& engine);
  // Saves the entries within a second, as long as it goes on being called, with or without any.
  void add(std::span<const scores::Entry> entries);
  // Saves all that has been added.
  void save();

 private:
  void check_subject(const Subject& has) const;
  void check_engine(const engine::Identity& engine) const;
  void make();
  std::uint64_t fingerprint() const;

  std::filesystem::path folder_;
  Subject subject_;
  scores::EffortTally efforts_;
  bool is_made_ = false;

  std::string job_;
  int batch_ = 0;
  std::vector<scores::Entry> latest_;  // all the entries of that batch
  std::size_t saved_ = 0;              // how many of them are in its file
  std::optional<Stopwatch> since_saving_;
};

}  // namespace jouseki::scoring
