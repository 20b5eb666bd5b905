// What only the checkpoints of earlier releases need. result/old_formats.h has what their results
// need.
//
// An old plan has the format of its result: 1, or 2 or 3 if the run is split. It differs from
// today's in three ways:
//   - It has no field "split".
//   - It has the field "count-tasks", because a run of the first release counted first, whatever
//     its product. Such a run still has shards of counts.
//   - It leaves out the field "game" where it is renju.
//
// The segments of format 2 have no fingerprint in their names. Their run keeps those names, and
// ends in a result of format 3. A run of the first release recorded only its latest job.
//
// An assembly that was stopped left its half-written result among the shards, to go on with. The
// shards are all still there, so that file only takes up room.
#pragma once

#include <optional>
#include <string_view>

#include "base/stop.h"
#include "rows/prefix_table.h"
#include "run/checkpoint/folder.h"
#include "run/checkpoint/job_log.h"

namespace jouseki::run {

// The fields of any plan, as they would be written today. The plan keeps its own fingerprint.
Fields upgrade_plan(Fields fields);
// A folder may have lost its plan and kept its tasks. This returns a new plan as an earlier release
// wrote it, if the folder has tasks of that one.
std::optional<Plan> old_plan_of_tasks(const RunFolder& folder, const Plan& plan);

bool is_old(const Plan& plan);
bool has_old_segment_names(const Plan& plan);
// Whether a file among the shards is a half-written result.
bool is_old_assembly(std::string_view name);

// The tasks of a run that counted first were not held to the closed form. So if the folder has
// shards of counts, this walks the ending again, and throws Error unless it finds the table's.
void recount_old_run(const RunFolder& folder, const Plan& plan, const Ending& ending,
                     const rows::PrefixTable& table, const StopFlag& stop);

// The record that this returns has no command, hosts or shares.
JobRecord load_old_job(const Fields& fields);

}  // namespace jouseki::run
