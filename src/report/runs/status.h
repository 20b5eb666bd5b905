// How a run stands.
#pragma once

#include <string>
#include <string_view>

#include "report/json.h"
#include "run/status.h"
#include "verify/record.h"

namespace jouseki::report {

Json status_json(const run::Status& status);

// What to type, which only the command line knows.
struct NextCommands {
  std::string to_go_on;     // with the run
  std::string to_read_all;  // of a result of which only the headers were read
};
std::string status_text(const run::Status& status, const verify::History& history,
                        const NextCommands& next);

// A shorter text, for the end of a job.
std::string job_summary(const run::Status& status, std::string_view typed_rule);

}  // namespace jouseki::report
