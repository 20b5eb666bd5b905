// What `ability` has found, for people and as JSON.
#pragma once

#include <string>

#include "ability/assessment.h"
#include "report/json.h"

namespace jouseki::cli {

std::string to_text(const ability::Assessment& assessment);
Json to_json(const ability::Assessment& assessment);

}  // namespace jouseki::cli
