// Whether a finished run's folder still holds what the run made.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "result/reader.h"
#include "run/plan.h"
#include "run/product.h"

namespace jouseki::run {

// As against an exported subset.
bool is_of_a_run(const result::Reader& result);

// What a result tells of the run that made it.
Product product_of(const result::Reader& result);
engine::Settings engine_of(const result::Reader& result);
std::optional<Selection> selection_of(const result::Reader& result);
// Requires a split result. Throws Error if its copy of the plan is damaged.
Plan plan_within(const result::Reader& result);

// The functions below are for a result that was opened with its segments unchecked.

// Throws Error if the file is damaged, or is not the result of the plan beside it.
void check_result_file(const result::Reader& result, Scrutiny scrutiny);
// How closely `status` and `resume` look at the file, by its size.
Scrutiny scrutiny_of_file(const result::Reader& result);
// The message of an error in a run's result file, followed by the remedy.
std::string with_remedy(const Error& damage, const Plan& plan);

// What is wrong with each that is missing, damaged or foreign. Nothing if the result is not split.
std::vector<std::string> damaged_segments(const result::Reader& result, Scrutiny scrutiny);

// Throws Error if there are ratings beside a rated result, and they are not its scores.
void check_ratings(const result::Reader& result);
// Requires a rated result.
void write_ratings(const result::Reader& result, const std::filesystem::path& path);

}  // namespace jouseki::run
