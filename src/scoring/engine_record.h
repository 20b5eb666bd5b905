// The record of the engine that scores a run.
//
// It is written just before the first scores are, so an engine that has given none may be mended.
#pragma once

#include <optional>

#include "engine/identity.h"
#include "run/checkpoint/folder.h"

namespace jouseki::run {

// Nothing if the run has no record. Throws InputError if the record is damaged.
std::optional<engine::Identity> recorded_engine(const RunFolder& folder);

// Writes the record, and returns true, unless there is one. Throws InputError if that is of another
// engine.
bool record_engine(const RunFolder& folder, const engine::Identity& identity);

}  // namespace jouseki::run
