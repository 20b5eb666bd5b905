#include "verify/verify.h"

#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <numeric>

#include "cluster/progress.h"
#include "run/checkpoint/folder.h"
#include "verify/stretch.h"
#include "verify/tables.h"

namespace jouseki::verify {
namespace {

constexpr std::uint64_t kTaskBands = 256;
constexpr std::uint64_t kMaxTasksPerEnding = 1 << 16;

// The positions of a file, divided into tasks. Every rank makes the same one.
class Inspection {
 public:
  Inspection(const std::filesystem::path& file, bool quick, const StopFlag& stop)
      : result_(file), quick_(quick), stop_(stop) {
    for (const Ending& ending : result_.rule().endings()) {
      const std::uint64_t rows = result_.variants(ending.moves());
      if (rows == 0) continue;
      const std::uint64_t band =
          checks_.try_emplace(ending.moves(), result_, ending).first->second.band_rows();
      // Looking up the rows of a sample takes a thousand times as long as checking them.
      const std::uint64_t bands = result_.selection() && !quick ? 1 : kTaskBands;
      const std::uint64_t step = band * std::max(bands, rows / band / kMaxTasksPerEnding);
      for (std::uint64_t first = 0; first < rows; first += step) {
        tasks_.push_back({ending.moves(), first, std::min(rows, first + step)});
      }
    }
  }

  std::uint64_t tasks() const { return tasks_.size(); }

  Bytes run(std::uint64_t task) const {
    const auto [moves, first, last] = tasks_.at(task);
    return checks_.at(moves).check(first, last, quick_, stop_).pack();
  }

 private:
  struct Task {
    int moves;
    std::uint64_t first;
    std::uint64_t last;
  };

  result::Reader result_;
  bool quick_;
  const StopFlag& stop_;
  std::map<int, StretchCheck> checks_;
  std::vector<Task> tasks_;
};

std::vector<std::string> problems_in_positions(cluster::Team& team,
                                               const std::filesystem::path& file, bool quick) {
  Inspection inspection(file, quick, team.stop());
  std::vector<std::uint64_t> tasks(inspection.tasks());
  std::iota(tasks.begin(), tasks.end(), 0);
  std::vector<Stretch> stretches(tasks.size());
  cluster::Progress progress("Verifying", 0, tasks.size());
  team.deal({Packer().put_text(absolute(file).string()).put(quick).take(),
             [&](std::uint64_t task) { return inspection.run(task); },
             [&](std::uint64_t task, ByteView report) {
               stretches[task] = Stretch::unpack(report);
               progress.advance();
             },
             [&] { progress.show(); }},
            tasks);

  std::map<int, Stretch> endings;
  for (const Stretch& stretch : stretches) {
    const auto [whole, is_first] = endings.try_emplace(stretch.moves, stretch);
    if (!is_first) whole->second.extend(stretch);
  }
  std::vector<std::string> problems;
  for (const auto& [moves, whole] : endings) {
    problems.insert(problems.end(), whole.problems.begin(), whole.problems.end());
  }
  return problems;
}

std::string scope_of(const result::Reader& result, bool quick) {
  if (!result.has_positions() && !result.selection()) {
    return "This run only counted, so there are no rows to check. Its prefixes are canonical and "
           "ascend, each has the count that the closed form gives, and none is missing.";
  }
  if (quick)
    return "Every checksum holds and the tables agree. The rows themselves were not checked.";
  if (!result.selection()) {
    return "Every row is legal and canonical, the rows strictly ascend, and the prefix counts and "
           "the closed form agree with them. So the file holds each variant exactly once.";
  }
  return "Every row is legal and canonical, has the right number, and comes after the one before. "
         "This is a subset, so completeness was not checked.";
}

}  // namespace

Findings lead_verification(cluster::Team& team, const std::filesystem::path& run, bool quick) {
  Findings findings;
  if (const run::RunFolder folder(run); !folder.finished() && folder.plan()) {
    findings.unfinished = true;
    findings.problems = {"the run is not finished"};
    return findings;
  }
  std::optional<result::Reader> result;
  try {
    result.emplace(run);
    findings.variants = result->variants();
    findings.scope = scope_of(*result, quick);
    findings.problems = problems_in_tables(*result, quick, team.stop());
    if (findings.problems.empty() && (result->has_positions() || result->selection())) {
      findings.problems = problems_in_positions(team, result->path(), quick);
    }
  } catch (const InputError& error) {
    if (!result) throw;
    findings.problems.emplace_back(error.what());
  } catch (const Error& error) {
    findings.problems.emplace_back(error.what());
  }
  return findings;
}

void serve_verification(cluster::Team& team) {
  team.serve([&](ByteView briefing) {
    Unpacker fields(briefing);
    const std::string file = fields.get_text();
    return std::bind_front(&Inspection::run,
                           std::make_shared<Inspection>(file, fields.get<bool>(), team.stop()));
  });
}

}  // namespace jouseki::verify
