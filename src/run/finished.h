// Whether a finished run's folder still holds what the run made. None of this reads positions.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "result/reader.h"
#include "run/plan.h"

namespace jouseki::run {

// As against an exported subset.
bool is_of_a_run(const result::Reader& result);

// What a result tells of the run that made it.
Product product_of(const result::Reader& result);
engine::Settings engine_of(const result::Reader& result);
std::optional<Selection> selection_of(const result::Reader& result);
// Requires a split result. Throws Error if its copy of the plan is damaged.
Plan plan_within(const result::Reader& result);

// Throws Error if the file is not the result of the plan beside it, or if it is split and other
// programs could not read its positions through it.
void check_result_file(const result::Reader& result);

// What is wrong with each that is missing, cut short or foreign. Nothing if the result is not
// split.
std::vector<std::string> damaged_segments(const result::Reader& result);

// Throws Error if there are ratings beside a rated result, and they are not whole.
void check_ratings(const result::Reader& result);
// Requires a rated result.
void write_ratings(const result::Reader& result, const std::filesystem::path& path);

}  // namespace jouseki::run
