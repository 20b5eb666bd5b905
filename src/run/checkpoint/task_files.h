// Files that are numbered by task: the shards of a run, or the segments of a split result.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace jouseki::run {

// Such as shards/counts-000012.shard.
struct TaskFiles {
  std::filesystem::path folder;
  std::string stem;
  std::string extension;
  std::uint64_t tasks;

  std::filesystem::path path(std::uint64_t task) const;
  // Which tasks have a file, sound or not.
  std::vector<bool> present() const;
  // Removes the half-written files that killed jobs left of tasks [first, last). Requires a claim
  // on those tasks.
  void sweep_drafts(std::uint64_t first, std::uint64_t last) const;

 private:
  std::optional<std::uint64_t> task_of(std::string_view name) const;
};

}  // namespace jouseki::run
