// All that the page shows of one state. The page knows no protocol, so this also says what a click
// on each point does. src/web/explorer/answers.d.ts describes the keys.
#pragma once

#include "explore/library.h"
#include "game/analyst.h"
#include "report/json.h"

namespace jouseki::explore {

// Either is null if there is none.
struct Marks {
  const Library* library;
  const Holes* holes;
};

report::Json view_of(game::Analyst& analyst, const protocol::State& state, Marks marks);

}  // namespace jouseki::explore
