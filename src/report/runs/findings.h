// What verifying a result has found.
#pragma once

#include <string>

#include "report/json.h"
#include "verify/verify.h"

namespace jouseki::report {

// `to_resume` is the command that goes on with the run, which mends some problems.
Json findings_json(const verify::Findings& findings, const std::string& to_resume);
std::string findings_text(const verify::Findings& findings, const std::string& to_resume);

}  // namespace jouseki::report
