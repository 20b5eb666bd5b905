// How large a plan's work and its files are, worked out without doing any of it.
#pragma once

#include <cstdint>

#include "run/plan.h"

namespace jouseki::run {

// In all the rule's endings.
std::uint64_t bands_of(const Rule& rule, std::uint64_t chunk_rows);
// The number of prefixes that a counting run divides into tasks.
std::uint64_t walked_prefixes(const Plan& plan);
// The most tasks that the work can be divided into.
std::uint64_t most_tasks(const Plan& plan);

// The most chunks that one file of the result would have in one dataset.
std::uint64_t chunks_in_a_file(const Plan& plan);

// About the size of the result's tables, which are all but its positions.
double estimated_table_bytes(const Plan& plan);
// About the size of the tables and of any positions, for a whole rule. It errs on the large side.
double estimated_bytes(const Plan& plan);

}  // namespace jouseki::run
