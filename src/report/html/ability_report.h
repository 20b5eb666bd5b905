// An assessment as a page.
#pragma once

#include <string>

#include "ability/assessment.h"

namespace jouseki::report {

std::string html_report(const ability::Assessment& assessment);

}  // namespace jouseki::report
