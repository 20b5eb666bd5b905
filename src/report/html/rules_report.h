// A comparison of rules as a page, for those who choose between them. It shows whatever is settled.
#pragma once

#include <string>

#include "report/game/playable.h"

namespace jouseki::report {

std::string html_report(const PlayableTable& comparison);

}  // namespace jouseki::report
