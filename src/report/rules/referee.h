// How an opening stands, as the referee sees it.
#pragma once

#include <optional>
#include <string>

#include "protocol/referee.h"
#include "report/json.h"

namespace jouseki::report {

// The board with the allowed points marked, the steps so far, who holds Black and what comes next.
std::string situation(const protocol::Referee& referee);

// `fault` says which step of the transcript was illegal, if one was.
Json ruling_json(const protocol::Referee& referee, const std::optional<std::string>& fault);
std::string ruling_text(const protocol::Referee& referee, const std::optional<std::string>& fault);

}  // namespace jouseki::report
