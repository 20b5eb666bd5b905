// What only the checkpoints of earlier releases need. result/old_formats.h has the same for
// results.
//
// A plan of format 1 is that of a result in one file, and is still written.
//   - An old run counted first, whatever its product, and so has shards of counts. Every plan has
//     the field count-tasks for that reason, and the field is part of its fingerprint.
//   - An old run recorded only its latest job, in a file of other fields.
//
// A plan of format 2 is that of a split result whose segments have no fingerprint in their names.
// Its run keeps that plan and those names, and ends in a result file of format 3.
#pragma once

#include <cstdint>

#include "base/stop.h"
#include "rows/prefix_table.h"
#include "run/checkpoint/folder.h"
#include "run/checkpoint/job_log.h"

namespace jouseki::run {

// The count-tasks of a plan that is not for counts, before they are limited to its prefixes.
std::uint64_t old_count_tasks(std::uint64_t variants);

// The tasks of a run that counted first were not held to the closed form. So if the folder has
// shards of counts, this walks the ending again, and throws Error unless it finds the table's.
void recount_old_run(const RunFolder& folder, const Plan& plan, const Ending& ending,
                     const rows::PrefixTable& table, const StopFlag& stop);

// It has no command, hosts or shares.
JobRecord load_old_job(const Fields& fields);

// A new plan as format 2 had it, if the folder has segments of that plan. They are then kept,
// although the folder has lost its plan. Otherwise the plan as it is.
Plan fit_to_old_segments(const RunFolder& folder, const Plan& plan);

}  // namespace jouseki::run
