// The files of a run.
//
//   jouseki-plan.txt   what the run computes, and in which tasks; written once
//   jouseki-job.txt    the ranks, threads and times of the latest job, for `status`
//   jouseki-lock       what running jobs hold their locks on
//   shards/            one file for each finished task, until there is a result
//   result.h5
//
// No file holds the folder's path, so the folder can be moved. Nothing here deletes a file that is
// not ours.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "run/plan.h"

namespace jouseki::run {

// The cause of an error: no run has begun in the folder.
struct NoRun {};

class RunFolder {
 public:
  explicit RunFolder(std::filesystem::path path) : path_(std::move(path)) {}

  const std::filesystem::path& path() const { return path_; }
  // The path for a message.
  std::string name() const;
  std::filesystem::path result() const;
  std::filesystem::path lock() const;
  std::filesystem::path shard(const std::string& stage, std::uint64_t task) const;

  bool finished() const;

  // Nothing if no run has begun here. Throws InputError if the plan is damaged.
  std::optional<Plan> plan() const;
  // Throws InputError if this is no folder that we may write to, or holds files that are not a
  // run's.
  void check_unclaimed() const;
  // Makes the folder and writes the plan, unless another job has just done so. Throws InputError if
  // the folder is not writable.
  void begin(const Plan& plan) const;
  void make_shard_folder() const;

  // Neither throws, since only `status` needs this file.
  std::optional<Fields> latest_job() const;
  void record_job(const Fields& job) const;

  // Which of a stage's tasks have a shard, sound or not.
  std::vector<bool> shards_present(const std::string& stage, std::uint64_t tasks) const;
  std::uint64_t shard_bytes() const;
  // On the file system where the folder is, or would be.
  std::uint64_t free_bytes() const;

  // Removes the half-written files that killed jobs left: those of tasks [first, last) of a stage,
  // or those of the assembly. Requires the lock on that work.
  void sweep_shard_drafts(const std::string& stage, std::uint64_t first, std::uint64_t last) const;
  void sweep_assembly_drafts() const;

  bool needs_tidying() const;
  // Removes all that a finished run no longer needs. Requires that no other job is here.
  void tidy() const;

 private:
  std::filesystem::path path_;
};

}  // namespace jouseki::run
