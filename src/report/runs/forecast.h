// What a run would cost.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "report/json.h"
#include "run/forecast.h"

namespace jouseki::report {

Json forecast_json(const run::Plan& plan, const run::Forecast& cost);
// `free_bytes` is the room where the run's folder would be, if one was named.
std::string forecast_text(const run::Plan& plan, const run::Forecast& cost,
                          std::string_view typed_rule, std::optional<std::uint64_t> free_bytes);

}  // namespace jouseki::report
