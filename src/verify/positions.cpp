#include "verify/positions.h"

#include <algorithm>
#include <map>
#include <memory>
#include <numeric>

#include "base/progress.h"
#include "verify/same_file.h"
#include "verify/stretch.h"

namespace jouseki::verify {
namespace {

constexpr std::uint64_t kTaskBands = 256;
constexpr std::uint64_t kMaxTasksPerEnding = 1 << 16;

// The positions of a result, divided into tasks. Every rank makes the same one.
class Inspection {
 public:
  struct Task {
    int moves;
    std::uint64_t first;
    std::uint64_t last;
    const result::SegmentId* segment;  // that has all its rows, if the result is split
  };

  Inspection(const result::Reader& result, bool quick, const StopFlag& stop)
      : result_(result), quick_(quick), stop_(stop) {
    for (const Ending& ending : result.rule().endings()) {
      if (result.variants(ending.moves()) > 0) divide(ending);
    }
  }

  const std::vector<Task>& tasks() const { return tasks_; }

  cluster::TaskResult run(std::uint64_t task) const {
    const auto [moves, first, last, segment] = tasks_.at(task);
    try {
      if (segment != nullptr) result_.split()->open(*segment);
    } catch (const result::DamagedFile& damage) {
      return {Stretch{.moves = moves, .first_row = first, .problems = {damage.what()}}.pack()};
    }
    return {checks_.at(moves).check(first, last, quick_, stop_).pack()};
  }

 private:
  void divide(const Ending& ending) {
    const int moves = ending.moves();
    const std::uint64_t rows = result_.variants(moves);
    const std::uint64_t band =
        checks_.try_emplace(moves, result_, ending).first->second.band_rows();
    // Looking up the rows of a sample takes a thousand times as long as checking them.
    const std::uint64_t bands = result_.selection() && !quick_ ? 1 : kTaskBands;
    const std::uint64_t step = band * std::max(bands, rows / band / kMaxTasksPerEnding);
    for (std::uint64_t first = 0; first < rows; first = tasks_.back().last) {
      Task task{moves, first, std::min(rows, first + step), nullptr};
      if (const result::SegmentTable* split = result_.split()) {
        task.segment = &split->holding(moves, first);
        const result::Extent& extent = task.segment->extent_of(moves);
        task.last = std::min(task.last, extent.first_row + extent.rows);
      }
      tasks_.push_back(task);
    }
  }

  const result::Reader& result_;
  bool quick_;
  const StopFlag& stop_;
  std::map<int, StretchCheck> checks_;
  std::vector<Task> tasks_;
};

PositionProblems by_ending(const std::vector<Stretch>& stretches) {
  std::map<int, Stretch> endings;
  for (const Stretch& stretch : stretches) {
    const auto [whole, is_first] = endings.try_emplace(stretch.moves, stretch);
    if (!is_first) whole->second.extend(stretch);
  }
  PositionProblems found;
  for (const auto& [moves, whole] : endings) {
    found.problems.insert(found.problems.end(), whole.problems.begin(), whole.problems.end());
  }
  return found;
}

PositionProblems by_segment(const std::vector<Stretch>& stretches,
                            const std::vector<Inspection::Task>& tasks) {
  std::map<std::filesystem::path, std::string> first_problems;
  for (std::size_t i = 0; i < tasks.size(); ++i) {
    const Stretch& stretch = stretches[i];
    if (!stretch.problems.empty()) {
      first_problems.emplace(tasks[i].segment->path, stretch.problems[0]);
    }
    if (i == 0 || stretches[i - 1].moves != stretch.moves) continue;
    // Where two segments do not join, either may be at fault.
    if (const auto problem = stretch.problem_after(stretches[i - 1])) {
      first_problems.emplace(tasks[i - 1].segment->path, *problem);
      first_problems.emplace(tasks[i].segment->path, *problem);
    }
  }
  PositionProblems found;
  for (const auto& [path, problem] : first_problems) {
    const bool named = problem.find(path.filename().string()) != problem.npos;
    found.problems.push_back(named ? problem
                                   : result::DamagedFile(path, "is damaged: " + problem).what());
    found.damaged_segments.push_back(path);
  }
  return found;
}

}  // namespace

PositionProblems check_positions(cluster::Team& team, const result::Reader& result, bool quick) {
  const Inspection inspection(result, quick, team.stop());
  std::vector<std::uint64_t> tasks(inspection.tasks().size());
  std::iota(tasks.begin(), tasks.end(), 0);
  std::vector<Stretch> stretches(tasks.size());
  const std::vector<cluster::Member> members = team.members();
  Progress progress("Verifying", 0, tasks.size());
  const auto on_report = [&](std::uint64_t task, int rank, ByteView report) {
    stretches[task] = Stretch::unpack(report);
    progress.advance();
    if (members[rank].host == members[0].host) return;
    for (std::string& problem : stretches[task].problems) {
      problem += ", as read on " + members[rank].host;
    }
  };
  const Challenge challenge(result, team);
  team.deal({.briefing = Packer().put_list(challenge.pack()).put(quick).take(),
             .work = [&](std::uint64_t task) { return inspection.run(task); },
             .on_report = on_report,
             .on_tick = [&] { progress.show(); }},
            tasks);
  return result.split() != nullptr ? by_segment(stretches, inspection.tasks())
                                   : by_ending(stretches);
}

void serve_verification(cluster::Team& team) {
  team.serve([&](ByteView briefing) -> cluster::Work {
    Unpacker fields(briefing);
    const auto result = std::make_shared<result::Reader>(
        meet_challenge(fields.get_list<std::uint8_t>(), team), result::Segments::unchecked);
    const auto inspection = std::make_shared<Inspection>(*result, fields.get<bool>(), team.stop());
    return [result, inspection](std::uint64_t task) { return inspection->run(task); };
  });
}

}  // namespace jouseki::verify
