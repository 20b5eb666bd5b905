#include "game/playable.h"

#include <fmt/format.h>

#include "base/text.h"
#include "base/units.h"
#include "cli/command.h"
#include "cli/json.h"
#include "cli/outputs.h"
#include "cli/table.h"
#include "export/export.h"

namespace jouseki::cli {
namespace {

struct Row {
  std::string name;  // as it was typed
  Rule rule;
  game::SolvedOpening solved{};
};

std::string_view name_of(game::SolvedOpening::Winner winner) {
  constexpr std::array kNames = {"none", "first", "second"};
  return kNames[static_cast<int>(winner)];
}

Json to_json(const std::vector<Row>& rows, int margin) {
  Json rules = Json::array();
  for (const auto& [name, rule, solved] : rows) {
    Json codes = Json::array();
    for (const Opening& opening : openings()) {
      if (solved.openings[opening.index()]) codes.push_back(opening.code);
    }
    rules.push_back({{"rule", rule.to_string()},
                     {"variants", solved.variants},
                     {"even", solved.even},
                     {"playable", solved.playable.size()},
                     {"winner", name_of(solved.winner)},
                     {"openings", codes}});
  }
  return {{"margin", margin}, {"rules", rules}};
}

std::string to_text(const std::vector<Row>& rows, int margin) {
  Table table({{"rule", Table::Align::left},
               {"variants"},
               {"even"},
               {"playable"},
               {"forced win", Table::Align::left},
               {"openings"}});
  for (const auto& [name, rule, solved] : rows) {
    table.add({printable(name), with_commas(solved.variants), with_commas(solved.even),
               with_commas(solved.playable.size()), std::string(name_of(solved.winner)),
               fmt::format("{} of {}", solved.openings.count(), kOpenings)});
  }
  return fmt::format(
      "{}\nEven is a score within {} of zero. The answer is only as good as the scores.\n",
      table.to_string(), with_commas(margin));
}

class Playable : public Command {
  void declare(Options& options) override {
    options.arguments("RULE", rules_, "One or more names such as rif, or rules such as 1,3,5,7,9");
    options.option("--ratings", "FILE", ratings_,
                   "CSV with the columns moves and score (for Black), plain or gzip",
                   Options::Need::required);
    options.margin(margin_);
    options.option("-o,--output", "FILE", file_, "Export one rule's playable variants");
    options.option("--format", "F", format_,
                   "hdf5, csv, pos, offset, sgf or lib (from FILE's extension)");
    options.encoding(encoding_);
    options.board(board_);
    options.example("jouseki playable rif yamaguchi taraguchi-10 --ratings scores/ratings.csv.gz");
  }

  Exit run() override {
    std::vector<Row> rows;
    for (const std::string& name : rules_) rows.push_back({name, Rule::parse(name, board_)});
    if (format_ && !file_) throw InputError("--format needs -o FILE");
    if (file_ && rows.size() > 1)
      throw InputError("-o exports one rule's variants; give only one rule");
    Outputs outputs(json_);
    io::OutputFile* file = outputs.add("-o", file_);
    outputs.check_spares(ratings_);
    const auto format = file ? exporting::choose_format(*file, format_) : exporting::Format::pos;

    const auto ratings = ratings::Ratings::read(ratings_, board_, margin_, encoding_);
    for (const std::string& warning : ratings.warnings()) fmt::print(stderr, "{}\n", warning);
    for (Row& row : rows) row.solved = game::solve_opening(row.rule, ratings);

    if (file != nullptr) {
      exporting::export_keys(
          rows[0].rule, rows[0].solved.playable,
          fmt::format("the playable variants by {}, with a margin of {}", ratings.name(), margin_),
          *file, format);
    }
    if (json_) {
      print_json(to_json(rows, margin_));
    } else {
      fmt::print(outputs.for_text(), "{}", to_text(rows, margin_));
    }
    return Exit::done;
  }

  std::vector<std::string> rules_;
  std::string ratings_;
  int margin_ = ratings::kDefaultMargin;
  std::optional<std::string> file_;
  std::optional<std::string> format_;
  std::string encoding_;
  Board board_;
};

}  // namespace

std::unique_ptr<Command> make_playable() { return std::make_unique<Playable>(); }

}  // namespace jouseki::cli
