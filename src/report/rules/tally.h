// A tally, for people, for programs and for spreadsheets.
#pragma once

#include <string>

#include "report/json.h"
#include "tally/tally.h"

namespace jouseki::report {

// A list with an object for each row.
Json tally_json(const tally::Tally& tally);
// A table, which gives each row's share of all the variants too.
std::string tally_text(const tally::Tally& tally);
std::string tally_csv(const tally::Tally& tally);

}  // namespace jouseki::report
