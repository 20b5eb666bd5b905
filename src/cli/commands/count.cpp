#include "jouseki/count.h"

#include <fmt/format.h>

#include "base/units.h"
#include "cli/command.h"
#include "cli/json.h"
#include "cli/table.h"

namespace jouseki::cli {
namespace {

Json to_json(const Rule& rule) {
  Json endings = Json::array();
  for (const Ending& ending : rule.endings()) {
    const Counts counts = count(ending);
    endings.push_back({{"moves", ending.moves()},
                       {"squares", ending.squares()},
                       {"variants", counts.variants},
                       {"raw_variants", counts.raw_variants},
                       {"lines", counts.lines},
                       {"raw_lines", counts.raw_lines}});
  }
  return {{"rule", rule.to_string()},
          {"board", rule.board().size()},
          {"variants", count_variants(rule)},
          {"endings", endings}};
}

void print(const Rule& rule) {
  Table table(
      {{"ending", Table::Align::left}, {"variants"}, {"raw variants"}, {"lines"}, {"raw lines"}});
  for (const Ending& ending : rule.endings()) {
    const Counts counts = count(ending);
    table.add({ending.to_string(), with_commas(counts.variants), with_commas(counts.raw_variants),
               with_commas(counts.lines), with_commas(counts.raw_lines)});
  }
  fmt::print("{0} has {1} on the {2}x{2} board.\n\n{3}\n", rule.to_string(),
             counted(count_variants(rule), "variant"), rule.board().size(), table.to_string());
  fmt::print("Variants are positions and lines are move orders. Raw counts ignore symmetry.\n");
}

class Count : public Command {
  void declare(Options& options) override {
    options.rule(rule_);
    options.board(board_);
    options.example("jouseki count '(1,3,5,7,9)-<0,0,0,5> 5-swap'");
  }

  Exit run() override {
    const Rule rule = Rule::parse(rule_, board_);
    if (json_) print_json(to_json(rule));
    if (!json_) print(rule);
    return Exit::done;
  }

  std::string rule_;
  Board board_;
};

}  // namespace

std::unique_ptr<Command> make_count() { return std::make_unique<Count>(); }

}  // namespace jouseki::cli
