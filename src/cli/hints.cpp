#include "cli/hints.h"

#include <fmt/format.h>

#include <array>
#include <system_error>

#include "ability/assessment.h"
#include "base/launcher.h"
#include "base/text.h"
#include "base/typed_error.h"
#include "cluster/link.h"
#include "cluster/team.h"
#include "engine/engine.h"
#include "export/export.h"
#include "import/played_under.h"
#include "protocol/transcript.h"
#include "rate/planner.h"
#include "rows/prefix_table.h"
#include "rules/names.h"
#include "run/admission.h"
#include "run/checkpoint/claims.h"
#include "scoring/store.h"
#include "select/counts.h"
#include "verify/record.h"

namespace jouseki::cli {
namespace {

constexpr const char* kEncodingHint = "; name its encoding with --encoding";

std::string or_force(bool can_be_forced) {
  return can_be_forced ? ", or insist with --force"
                       : "; --force cannot help, as this machine has less";
}

std::string hint_for_engine(engine::NoScore failed) {
  using Needs = engine::NoScore::Needs;
  if (failed.needs == Needs::higher_limits) {
    return ".\nRaise --nodes or --turn-ms. A store takes scores of any effort, but 'rate' then "
           "needs another folder.";
  }
  return fmt::format(
      "{}.\nThe work so far is kept. Mend the engine and repeat the command, or use another folder "
      "for another engine.",
      failed.needs == Needs::time_limit ? " (a slow engine needs --turn-ms)" : "");
}

std::string command_for(const std::string& product) {
  if (product == run::kCounts) return "'enumerate' with --counts-only or --by";
  if (product == run::kPositions) return "'enumerate' with positions";
  return product == rate::kScores ? "'rate'" : quote(product);
}

std::string hint_for_run(const std::exception& error) {
  constexpr std::string_view kOtherRun = ": {}, not {}; ask for the same, or use another folder";
  if (const auto* other = cause_of<run::OtherProduct>(error)) {
    return fmt::format(kOtherRun, command_for(other->has), command_for(other->wanted));
  }
  if (const auto* other = cause_of<run::OtherSetting>(error)) {
    // In full, since two engines' commands may differ only at their ends.
    const auto flag = [&](const std::string& value) {
      return fmt::format("--{} {}", other->name, printable(shell_word(value)));
    };
    return fmt::format(kOtherRun, other->has ? flag(*other->has) : "no --" + other->name,
                       flag(other->wanted));
  }
  if (cause_of<run::OtherJob>(error) && started_by_srun() && !cluster::own_rank()) {
    return ". Without --mpi=pmix, each task of srun is a job of its own";
  }
  if (const auto* other = cause_of<run::OtherLayout>(error)) {
    return other->is_split ? fmt::format(kOtherRun, "a split result", "--one-file")
                           : fmt::format(kOtherRun, "one file", "--split");
  }
  if (const auto* full = cause_of<run::NoSpace>(error)) {
    return fmt::format(
        ". Make room{}{}, or use --force to start anyway",
        full->could_be_split ? ", use --split in a new folder to need half" : "",
        full->stores_positions ? ", use --counts-only in a new folder to store no positions" : "");
  }
  if (const auto* large = cause_of<run::TooManyChunks>(error)) {
    return large->split ? "; use more --tasks" : "; leave out --one-file";
  }
  if (const auto* slow = cause_of<rate::TooLong>(error)) {
    return fmt::format(". Rate a narrower rule or a --sample{}, or use --force to start anyway",
                       slow->limits_matter ? ", lower --nodes or --turn-ms" : "");
  }
  if (const auto* failed = cause_of<engine::NoScore>(error)) return hint_for_engine(*failed);
  if (cause_of<engine::OtherEngine>(error)) {
    return ".\nScores from two engines do not mix. Put the first engine back and resume, or use "
           "another folder. If it was only built again, delete the run's jouseki-engine.txt.";
  }
  return cause_of<run::NoRun>(error) ? "; begin one with 'jouseki enumerate RULE --out DIR'" : "";
}

std::string hint_for(const std::exception& error) {
  if (cause_of<io::UnsureEncoding>(error)) return kEncodingHint;
  if (cause_of<cluster::NoTeam>(error)) {
    return ". Start one job with the mpirun of the MPI that jouseki was built with, or with srun "
           "--mpi=pmix. For separate jobs under one launcher, add --no-mpi";
  }
  if (cause_of<scoring::OtherStore>(error))
    return ".\nTo begin a new store, name another folder with --store.";
  if (cause_of<select::TooManyToTally>(error)) {
    return ". Narrow the selection, or tally a --sample N of it";
  }
  if (cause_of<verify::NoRecord>(error)) {
    return ". --part and --time-limit need one, so leave them out to check it all in one job";
  }
  if (cause_of<select::OtherBoard>(error)) return "; leave out --board";
  if (cause_of<ability::NothingPlayable>(error)) return "; try a larger --margin";
  if (cause_of<rules::UnknownName>(error)) {
    return " 'jouseki rules' lists the names, or write a rule such as 1,3,5,7,9";
  }
  if (const auto* missing = cause_of<result::NoResult>(error)) {
    if (scoring::Store::is_in(missing->folder))
      return ". It is a store of scores, which 'jouseki status' checks";
    return ". If its run is unfinished, go on with: " + resume_command(missing->folder);
  }
  if (const auto* large = cause_of<exporting::TooLarge>(error)) {
    return ".\nNarrow it with --sample N, --opening NAME, --after POSITION, --span N, --rows A:B "
           "or --moves K" +
           or_force(large->can_be_forced);
  }
  if (const auto* large = cause_of<ability::StudyTooLarge>(error)) {
    return ".\nNarrow it with a smaller --shift, --player or --ratings" +
           or_force(large->can_be_forced);
  }
  if (const auto* other = cause_of<score_files::OtherRuleset>(error)) {
    return fmt::format("; to use those, add --game {}", name_of(other->ruleset));
  }
  if (cause_of<score_files::SeveralRulesets>(error)) {
    return "; give each rule a command of its own, or name one game for all with --game";
  }
  if (cause_of<importing::SeveralRules>(error)) {
    return "; to review some of those, name their rule with --played-under";
  }
  return hint_for_run(error);
}

}  // namespace

// Neither std::thread nor oneTBB has a type for it.
bool is_thread_failure(const std::exception& error) {
  const std::string_view what = error.what();
  return what.starts_with("pthread_create") ||
         what == std::make_error_code(std::errc::resource_unavailable_try_again).message();
}

std::string with_hint(const std::exception& error) {
  if (is_thread_failure(error)) {
    return "cannot start a thread, as this user or job may have no more (see ulimit -u); ask for "
           "fewer with --threads, or give the command fewer cores with taskset";
  }
  if (cause_of<rate::NoEngine>(error)) return "a new run needs --engine, such as ./pbrain-rapfi";
  if (cause_of<rows::BadPrefixDepth>(error)) return std::string("--prefix-depth: ") + error.what();
  if (const auto* fix = cause_of<importing::Remedy>(error))
    return with_hint(importing::Warning{error.what(), *fix});
  return error.what() + hint_for(error);
}

std::string with_hint(const importing::Warning& warning) {
  using importing::Remedy;
  const auto& [text, remedy] = warning;
  switch (remedy.kind) {
    case Remedy::name_encoding:
      return text + kEncodingHint;
    case Remedy::check_encoding:
      return text + ". If the files are in a code page, name it with --encoding";
    case Remedy::name_origin:
      return text +
             "; add --input-format xy if 0,0 is the top left, or --input-format offset if it is "
             "the centre";
    case Remedy::name_format:
      return text + "; if it is in one, name that with --input-format";
    case Remedy::name_format_or_encoding:
      return text + kEncodingHint + ", or its format with --input-format";
    case Remedy::choose_board:
      return fmt::format("{}; try --board {}", text, remedy.board_size);
    case Remedy::name_rule:
      return text + "; use --expert-of with its rule";
    case Remedy::none:
      break;
  }
  return text;
}

std::string with_hint(const protocol::Objection& objection) {
  return objection.text +
         (objection.only_by_shape ? " (--symmetry board would tell them apart)" : "");
}

void warn(const importing::Warning& warning) {
  fmt::print(stderr, "jouseki: warning: {}\n", with_hint(warning));
}

std::string resume_command(const std::filesystem::path& folder, const std::string& launcher) {
  const std::string name = folder.string();
  return launcher + " resume " + printable(shell_word(name.starts_with('-') ? "./" + name : name));
}

}  // namespace jouseki::cli
