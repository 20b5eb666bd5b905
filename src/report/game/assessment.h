// What a player knows of a rule, and what they should study.
#pragma once

#include <string>

#include "ability/assessment.h"
#include "report/json.h"

namespace jouseki::report {

std::string assessment_text(const ability::Assessment& assessment);
Json assessment_json(const ability::Assessment& assessment);

}  // namespace jouseki::report
