// Repertoires and holes as comments on lines of moves, for a tree that someone studies.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "game/repertoire/repertoire.h"

namespace jouseki::game {

// Each is a sentence about the position after its line. A line may have several.
using Notes = std::vector<std::pair<Position, std::string>>;

// Every decision of both strategies, and the score of each variant to learn.
Notes notes_on_strategies(const Repertoires& repertoires, int margin);
// Each variant that a hole lacks, with the steps that lead to the hole.
Notes notes_on_holes(const Repertoires& repertoires, int margin);

// Such as "+35", "0", or "black" for a verdict.
std::string to_string(const scores::Score& score);

}  // namespace jouseki::game
