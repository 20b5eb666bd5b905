// A rule spelled out in numbered steps, with its squares and its endings.
#pragma once

#include <string>

#include "jouseki/rule.h"
#include "report/json.h"

namespace jouseki::report {

Json explanation_json(const Rule& rule);
std::string explanation_text(const std::string& typed, const Rule& rule);

}  // namespace jouseki::report
