// The files of a run.
//
//   jouseki-plan.txt   what the run computes, and in which tasks; written once
//   jouseki-jobs/      a record of each job so far, and a lease for each that is running
//   jouseki-lock       what running jobs hold their locks on
//   shards/            one file for each finished task, until there is a result
//   segments/          one file for each finished task of a split run, for good
//   result.h5
//   jouseki-verified/  the record of the checks of the result
//
// A product may keep more files, which result/run_files.h lists.
//
// No file needs the folder's path, so the folder can be moved. Nothing here deletes a file that is
// not ours.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>

#include "run/checkpoint/task_files.h"
#include "run/plan.h"

namespace jouseki::run {

// The causes of errors.
struct NoRun {};
struct DamagedPlan {};

class RunFolder {
 public:
  explicit RunFolder(std::filesystem::path path) : path_(std::move(path)) {}
  // The folder of which the file is the result, if it has a result's name.
  static std::optional<RunFolder> around(const std::filesystem::path& result);
  // Takes a run's folder or its result file. Any other file gives a folder that holds nothing.
  static RunFolder of(const std::filesystem::path& run) {
    return around(run).value_or(RunFolder(run));
  }

  const std::filesystem::path& path() const { return path_; }
  // The path for a message.
  std::string name() const;
  std::filesystem::path result() const;
  std::filesystem::path lock() const;
  std::filesystem::path jobs() const;
  std::filesystem::path verified() const;

  TaskFiles shards(const std::string& stem, std::uint64_t tasks) const;
  // What the plan's tasks write: shards, or segments.
  TaskFiles files_of(const Plan& plan) const;

  // Whether some task's file bears the plan's fingerprint.
  bool has_tasks_of(const Plan& plan) const;
  // Whether there is a result file. Segments of a split result may still be missing.
  bool has_result() const;

  // Nothing if no run has begun here. Throws InputError if the plan is damaged.
  std::optional<Plan> plan() const;
  // Throws InputError if this is no folder that we may write to, is part of another run, or
  // holds files that a run of that kind does not make.
  void check_unclaimed(bool split) const;
  // Makes the folder and writes the plan, unless another job has just done so. Throws InputError if
  // the folder is not writable.
  void begin(const Plan& plan) const;

  // Whether there is a folder of shards or of segments.
  bool has_task_folder() const;
  bool has_shards() const;
  std::uint64_t shard_bytes() const;
  // On the file system where the folder is, or would be.
  std::uint64_t free_bytes() const;

  // Removes the half-written files that killed assemblies left. Requires a claim on the assembly.
  void sweep_assembly_drafts() const;

  bool needs_tidying() const;
  // Removes all that a finished run no longer needs. Requires that no other job is here.
  void tidy() const;

 private:
  std::filesystem::path path_;
};

}  // namespace jouseki::run
