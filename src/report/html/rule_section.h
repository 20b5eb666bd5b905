// One rule on a page: its steps and squares, and what its best play is like.
#pragma once

#include <optional>
#include <string>

#include "report/game/comparison.h"

namespace jouseki::report {

// `error` is that of its bounds, if it has any.
std::string rule_section(const ComparedRule& rule, std::optional<int> error);

// The size of a repertoire for the seat: a number, "none" for a lost seat, or "?" without a survey.
std::string to_learn(const ComparedRule& rule, protocol::Player seat);

}  // namespace jouseki::report
