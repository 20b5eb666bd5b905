// The file that records which engine gave the scores in a folder.
#pragma once

#include <filesystem>
#include <optional>

#include "engine/identity.h"

namespace jouseki::scoring {

// Nothing if the folder has no record. Throws InputError if the record is damaged.
std::optional<engine::Identity> recorded_engine(const std::filesystem::path& folder);

// Writes the record and returns true, unless the folder has one. Throws InputError if that one is
// of another engine.
bool record_engine(const std::filesystem::path& folder, const engine::Identity& identity);

}  // namespace jouseki::scoring
