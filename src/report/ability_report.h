// An assessment as one HTML page that needs no other file and runs no script.
#pragma once

#include <string>

#include "ability/assessment.h"

namespace jouseki::report {

std::string html_report(const ability::Assessment& assessment);

}  // namespace jouseki::report
