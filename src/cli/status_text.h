// How a run stands, for people and for scripts.
#pragma once

#include "run/status.h"

namespace jouseki::cli {

void print_status_json(const run::Status& status);
// At the end of a job.
void print_outcome(const run::Status& status);
// For `status`.
void print_status(const run::Status& status);

}  // namespace jouseki::cli
