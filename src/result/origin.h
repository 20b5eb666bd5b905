// The root attributes that say whose scores a file has.
#pragma once

#include <optional>
#include <string>

#include "result/reader.h"
#include "result/writer.h"
#include "scores/origin.h"

namespace jouseki::result {

// The engine that gave all the scores of a run.
struct ScoredBy {
  std::string command;
  scores::Effort effort;
  scores::Ruleset ruleset;
};

void write_scored_by(Writer& run, const ScoredBy& engine);
// Nothing unless the file is the result of a run that scored.
std::optional<ScoredBy> scored_by(const Reader& file);

// An export may have scores from many sources, and says in words what those were.
void write_origin(Writer& exported, const scores::Origin& origin);
// Requires a run or an export that has scores.
scores::Origin origin_of(const Reader& file);

}  // namespace jouseki::result
