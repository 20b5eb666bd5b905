#include "verify/positions.h"

#include <algorithm>
#include <map>
#include <memory>

#include "verify/same_file.h"

namespace jouseki::verify {
namespace {

constexpr std::uint64_t kTaskBands = 256;
constexpr std::uint64_t kMaxTasksPerEnding = 1 << 16;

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
                            std::span<const Inspection::Task> tasks) {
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

Inspection::Inspection(const result::Reader& result, bool quick, const StopFlag& stop)
    : result_(result), quick_(quick), stop_(stop) {
  if (!quick && Recount::is_needed(result)) recount_.emplace(result);
  if (!result.has_positions()) return;
  for (const Ending& ending : result.rule().endings()) {
    if (result.variants(ending.moves()) > 0) divide(ending);
  }
}

void Inspection::divide(const Ending& ending) {
  const int moves = ending.moves();
  const std::uint64_t rows = result_.variants(moves);
  const std::uint64_t band = checks_.try_emplace(moves, result_, ending).first->second.band_rows();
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

cluster::TaskResult Inspection::run(std::uint64_t task) const {
  if (recount_) return {Stretch{.digest = recount_->digest_of(task, stop_)}.pack()};
  const auto [moves, first, last, segment] = tasks_.at(task);
  try {
    if (segment != nullptr) result_.split()->open(*segment);
  } catch (const result::DamagedFile& damage) {
    return {Stretch{.moves = moves, .first_row = first, .problems = {damage.what()}}.pack()};
  }
  return {checks_.at(moves).check(first, last, quick_, stop_).pack()};
}

void Inspection::deal(cluster::Team& team, std::span<const std::uint64_t> tasks,
                      const std::function<void(std::uint64_t, Stretch)>& on_stretch,
                      const std::function<void()>& on_tick) const {
  if (tasks.empty()) return;
  const std::vector<cluster::Member> members = team.members();
  const auto on_report = [&](std::uint64_t task, int rank, ByteView report) {
    Stretch stretch = Stretch::unpack(report);
    if (members[rank].host != members[0].host) {
      for (std::string& problem : stretch.problems) problem += ", as read on " + members[rank].host;
    }
    on_stretch(task, std::move(stretch));
  };
  const Challenge challenge(result_, team);
  team.deal({.briefing = Packer().put_list(challenge.pack()).put(quick_).take(),
             .work = [&](std::uint64_t task) { return run(task); },
             .on_report = on_report,
             .on_tick = on_tick},
            tasks);
}

PositionProblems Inspection::problems_in(const Stretches& stretches, std::uint64_t first,
                                         std::uint64_t last) const {
  std::vector<Stretch> in_order;
  for (std::uint64_t task = first; task < last; ++task) in_order.push_back(stretches.at(task));
  if (recount_) {
    std::uint64_t sum = 0;
    for (const Stretch& stretch : in_order) sum += stretch.digest;
    const auto problem = in_order.size() == size() ? recount_->problem(sum) : std::nullopt;
    return problem ? PositionProblems{{*problem}, {}} : PositionProblems();
  }
  if (result_.split() == nullptr) return by_ending(in_order);
  return by_segment(in_order, std::span(tasks_).subspan(first, last - first));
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
