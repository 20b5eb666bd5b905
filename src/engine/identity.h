// What tells one engine from another that has the same command.
//
// Scores from two engines, or from two models of one, lie on different scales. They must not mix.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace jouseki::engine {

// The cause of an error.
struct OtherEngine {};

struct Identity {
  std::uint64_t program_checksum = 0;
  // Of the scripts, configurations and models that its arguments name, or that it says it loads.
  std::uint64_t files_checksum = 0;
  std::string about{};                  // its answer to ABOUT, if it gives one
  std::vector<std::string> messages{};  // what it prints as it starts

  // Finds the checksums for an engine that runs in `folder`. Requires its messages.
  void read_files(std::span<const std::string> command, const std::filesystem::path& folder);

  // Throws InputError, which says how they differ, if this is an OtherEngine.
  void check_same_as(const Identity& earlier) const;
};

}  // namespace jouseki::engine
