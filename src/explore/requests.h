// Answers the requests of the board's page, which src/web/explorer/answers.d.ts lists.
//
// Every request says which rule, margin and line it is about, so any number of pages can share one
// session. None can name a file or an engine: those come from the command line alone.
#pragma once

#include "explore/session.h"
#include "web/server.h"

namespace jouseki::explore {

web::Response answer(Session& session, const web::Request& request);

}  // namespace jouseki::explore
