// The steps that enlarge one rule into another.
#pragma once

#include <string>
#include <vector>

#include "count/ladder.h"
#include "report/json.h"

namespace jouseki::report {

Json ladder_json(const std::vector<counting::Rung>& rungs);
// `from` and `to` are the first rule and the last as they were typed.
std::string ladder_text(const std::vector<counting::Rung>& rungs, const std::string& from,
                        const std::string& to);

}  // namespace jouseki::report
