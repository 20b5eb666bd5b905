// How a run stands, for people and for scripts.
#pragma once

#include <string_view>

#include "run/status.h"

namespace jouseki::cli {

void print_status_json(const run::Status& status);
// At the end of a job, whose rule was typed so.
void print_outcome(const run::Status& status, std::string_view typed_rule);
// For `status`.
void print_status(const run::Status& status);

}  // namespace jouseki::cli
