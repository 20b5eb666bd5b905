// An assessment as one HTML page that needs no other file and runs no script.
#pragma once

#include <string>

#include "study/assessment.h"

namespace jouseki {

std::string html_report(const Assessment& assessment);

}  // namespace jouseki
