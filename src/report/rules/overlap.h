// The variants that two rules share.
#pragma once

#include <string>

#include "jouseki/rule.h"
#include "report/json.h"

namespace jouseki::report {

Json overlap_json(const Rule& a, const Rule& b);
std::string overlap_text(const Rule& a, const Rule& b, const std::string& typed_a,
                         const std::string& typed_b);

}  // namespace jouseki::report
