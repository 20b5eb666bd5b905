// How far a result has been verified, by the record of its checks.
#pragma once

#include <string>

#include "report/json.h"
#include "verify/record.h"

namespace jouseki::report {

// The keys that this adds to a run's status.
Json checks_json(const verify::History& history);
std::string checks_text(const verify::History& history);

}  // namespace jouseki::report
