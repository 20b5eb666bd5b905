#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>

#include "ability/wording.h"
#include "base/text.h"
#include "base/typed_error.h"
#include "base/units.h"
#include "cli/command.h"
#include "cli/hints.h"
#include "cli/json.h"
#include "cli/outputs.h"
#include "cli/table.h"
#include "export/export.h"
#include "report/ability_report.h"

namespace jouseki::cli {
namespace {

using ability::Assessment, ability::AbilityOptions, ability::StudyList;

Json to_json(const Assessment& assessment) {
  const auto& [known, all] = assessment.ability;
  Json json = {{"rule", assessment.options.rule.to_string()},
               {"known", known.variants},
               {"variants", all.variants},
               {"ability", assessment.ability.share()},
               {"verdict", name_of(assessment.verdict)}};
  if (assessment.versus_known) json["versus_known"] = *assessment.versus_known;
  if (!assessment.options.ratings.paths.empty()) {
    json["symmetry"] = name_of(assessment.options.sameness);
  }
  for (const Opening& opening : openings()) {
    json["openings"].push_back({{"code", opening.code},
                                {"name", opening.name},
                                {"known", known.by_opening.each[opening.index()]},
                                {"variants", all.by_opening.each[opening.index()]}});
  }
  json["files"] = Json::array();
  for (const importing::Reading& reading : assessment.readings) {
    json["files"].push_back({{"path", reading.path.string()},
                             {"format", reading.format.empty() ? Json() : Json(reading.format)},
                             {"lines", reading.lines},
                             {"skipped", reading.errors.skipped_lines()},
                             {"damaged", reading.errors.damage.has_value()}});
  }
  return json;
}

std::string opening_table(const ability::Ability& ability) {
  const std::vector<ability::OpeningRow> rows = opening_rows(ability);
  Table table({{"opening", Table::Align::left}, {"known"}, {"of"}, {"ability"}});
  for (const ability::OpeningRow& row : rows) {
    const Opening* o = row.opening;
    table.add({o == nullptr ? "none" : fmt::format("{:<3} {:<9} {}", o->code, o->name, o->kanji),
               with_commas(row.known), with_commas(row.variants), row.share()});
  }
  return rows.empty() ? "" : table.to_string() + "\n";
}

std::string study_table(const StudyList& study) {
  constexpr auto kLeft = Table::Align::left;
  constexpr std::size_t kMovesInARow = 4;
  Table table({{"after", kLeft}, {"opening", kLeft}, {"known"}, {"study", kLeft}});
  for (const ability::Branch& branch : study.branches) {
    const std::string known = fmt::format("{} of {}", branch.known, branch.known + branch.unknown);
    table.add({describe_line(branch), describe_opening(branch), branch.moves_left == 1 ? known : "",
               describe_examples(branch, kMovesInARow)});
  }
  return study.branches.empty() ? "" : "\n" + table.to_string();
}

std::string to_text(const Assessment& assessment) {
  const ability::Ability& ability = assessment.ability;
  return fmt::format("{}\n\n{}\nAbility: {}\nVerdict: {}. {}\n\n{}Study next: {}\n{}",
                     fmt::join(describe_sources(assessment), "\n"), describe_ability(assessment),
                     format_share(ability.known.variants, ability.all.variants),
                     name_of(assessment.verdict), describe_verdict(assessment),
                     opening_table(ability), describe_study(assessment),
                     study_table(assessment.study));
}

// A file in a folder is known to be an input only once the folder has been read.
void check_inputs_are_spared(const Outputs& outputs, const Assessment& assessment) {
  for (const std::string& file : assessment.options.files) outputs.check_spares(file);
  for (const auto& file : assessment.options.ratings.files()) outputs.check_spares(file);
  for (const auto* readings : {&assessment.readings, &assessment.versus_readings}) {
    for (const importing::Reading& reading : *readings) {
      if (!reading.format.empty()) outputs.check_spares(reading.path);
    }
  }
}

class AbilityCommand : public Command {
  void declare(Options& options) override {
    options.rule(rule_);
    options.arguments("FILE", files_,
                      "Libraries, games, databases, lists or results; folders; - for input",
                      Options::Need::optional);
    options.option("--expert-of", "RULE", expert_of_, "Also know all of that rule's variants");
    options.option("--player", "NAME", player_, "Count only this player's games");
    options.option("--shift", "N", shift_, "Also derive positions moved by up to N points (0)");
    options.repeated("--versus", "FILE", versus_, "Compare with someone who has these files");
    options.ratings(ratings_, "Count only variants that are playable by these scores");
    options.margin(margin_);
    options.symmetry(sameness_, "board");
    options.option("--expert-at", "X", thresholds_.expert_at, "An expert's least ability (0.95)");
    options.option("--beginner-ratio", "X", thresholds_.beginner_ratio,
                   "A beginner knows at most 1/X of what the other does (10)");
    options.option("--report", "FILE.html", report_, "Write a page with a chart and diagrams");
    options.option("-o,--output", "FILE", output_, "Write the variants to study next");
    options.option("--format", "F", format_, "hdf5, csv, pos, offset, sgf or lib (by extension)");
    options.flag(
        "--force", force_,
        "Write a study list even of more than " + format_bytes(exporting::kMaxExportBytes));
    options.input_format(
        input_format_,
        "The files' format, such as sgf, lib, list, csv or db (told from each file)");
    options.encoding(encoding_);
    options.board(board_);
    options.example("jouseki ability rule-4 docs/examples/repertoire.sgf --report ability.html");
  }

  Exit run() override {
    check_options();
    AbilityOptions asked = ability_options();
    Outputs outputs(json_);
    io::OutputFile* list = outputs.add("-o", output_);
    io::OutputFile* page = outputs.add("--report", report_);
    const auto format = list ? exporting::choose_format(*list, format_) : exporting::Format::pos;

    asked.check_study_size = [&, rule = asked.rule](std::uint64_t most) {
      try {
        exporting::check_size_of_keys(rule, most, StudyList::kBytesPerVariant, format, force_);
      } catch (const TypedError<exporting::TooLarge>& error) {
        throw TypedError(ability::StudyTooLarge{error.can_be_forced},
                         std::string("the study list is too large: ") + error.what());
      }
    };
    const ratings::Sources sources = asked.ratings;
    const Assessment assessment =
        with_scoring_hint(sources, [&] { return ability::assess(std::move(asked), warn); });
    check_inputs_are_spared(outputs, assessment);
    std::string written;
    if (list != nullptr) {
      const StudyList& study = assessment.study;
      const std::string size = counted(study.variants.size(), "variant");
      exporting::export_keys(assessment.options.rule, study.variants, "variants to study next",
                             *list, format, sources.paths.empty() ? nullptr : &assessment.ratings);
      if (!study.complete) warn({"the study list stops at " + size});
      written += fmt::format("Wrote {} to {}\n", size, printable(list->name().string()));
    }
    if (page != nullptr) {
      page->write_whole(report::html_report(assessment));
      written += fmt::format("Wrote the report to {}\n", printable(page->name().string()));
    }

    if (json_) {
      print_json(to_json(assessment));
    } else {
      fmt::print(outputs.for_text(), "{}{}{}", to_text(assessment), written.empty() ? "" : "\n",
                 written);
    }
    return Exit::done;
  }

  void check_options() const {
    if (ratings_.paths.empty() && (margin_ || sameness_ || ratings_.game)) {
      const char* option = margin_ ? "--margin" : sameness_ ? "--symmetry" : "--game";
      throw InputError(fmt::format("{} needs --ratings", option));
    }
    if (format_ && !output_) throw InputError("--format needs -o FILE");
    if (shift_ < 0) throw InputError("--shift cannot be negative");
    if (thresholds_.expert_at <= 0 || thresholds_.expert_at > 1) {
      throw InputError("--expert-at is a share above 0 and up to 1, such as 0.95");
    }
    if (thresholds_.beginner_ratio < 1) throw InputError("--beginner-ratio is at least 1");
    if (player_ && files_.empty() && expert_of_) {
      throw InputError("--player picks games from files; name a database or a folder");
    }
    if (files_.empty() && !expert_of_ && ::isatty(STDIN_FILENO) == 1) {
      throw InputError("name the files or folders that hold what you know, or use --expert-of");
    }
  }

  AbilityOptions ability_options() const {
    using Study = AbilityOptions::Study;
    AbilityOptions options{.rule = Rule::parse(rule_, board_),
                           .files = files_,
                           .player = player_,
                           .versus = versus_,
                           .shift = shift_,
                           .ratings = ratings_,
                           .sameness = sameness_.value_or(protocol::Sameness::board),
                           .margin = margin_.value_or(ratings::kDefaultMargin),
                           .encoding = encoding_,
                           .format = input_format_,
                           .thresholds = thresholds_};
    if (expert_of_) options.expert_of = Rule::parse(*expert_of_, board_);
    if (files_.empty() && !expert_of_) options.files = {"-"};
    if (json_ && !report_) options.study = Study::none;
    if (output_) options.study = Study::whole;
    options.ratings.encoding = encoding_;
    check_one_standard_input({options.files, versus_, ratings_.paths});
    return options;
  }

  std::string rule_;
  std::vector<std::string> files_;
  std::vector<std::string> versus_;
  std::optional<std::string> expert_of_;
  std::optional<std::string> player_;
  ratings::Sources ratings_;
  std::optional<protocol::Sameness> sameness_;
  std::optional<std::string> report_;
  std::optional<std::string> output_;
  std::optional<std::string> format_;
  std::optional<importing::Format> input_format_;
  std::optional<int> margin_;
  int shift_ = 0;
  bool force_ = false;
  ability::Thresholds thresholds_;
  std::string encoding_;
  Board board_;
};

}  // namespace

std::unique_ptr<Command> make_ability() { return std::make_unique<AbilityCommand>(); }

}  // namespace jouseki::cli
