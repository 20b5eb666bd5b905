#include "count/ladder.h"

#include <fmt/format.h>

#include "base/units.h"
#include "cli/command.h"
#include "report/json.h"
#include "report/table.h"
#include "rules/names.h"

namespace jouseki::cli {
namespace {

Json to_json(const std::vector<counting::Rung>& rungs) {
  Json steps = Json::array();
  for (const counting::Rung& rung : rungs) {
    steps.push_back({{"rule", rung.rule.to_string()},
                     {"variants", rung.variants},
                     {"ability", static_cast<double>(rung.known) / rung.variants}});
  }
  return {{"steps", steps}};
}

void print(const std::vector<counting::Rung>& rungs, const std::string& from,
           const std::string& to) {
  Table table({{"step"}, {"rule", Table::Align::left}, {"variants"}, {"ability"}});
  int step = 0;
  for (const counting::Rung& rung : rungs) {
    table.add({std::to_string(step), rules::with_title(step == 0 ? from : to, rung.rule),
               with_commas(rung.variants),
               step == 0 ? "" : format_share(rung.known, rung.variants)});
    ++step;
  }
  fmt::print("{}\nAbility is the share of a step's variants that the last step's expert knows.\n",
             table.to_string());
}

class Ladder : public Command {
  void declare(Options& options) override {
    options.argument("FROM", from_, "The rule to start with, such as rule-3");
    options.argument("TO", to_, "A rule of the same length, at least as wide at every move");
    options.board(board_);
    options.example("jouseki ladder rule-3 free-renju");
  }

  Exit run() override {
    const Rule from = Rule::parse(from_, board_);
    const std::vector<counting::Rung> rungs = counting::ladder(from, Rule::parse(to_, board_));
    if (json_) print_json(to_json(rungs));
    if (!json_) print(rungs, from_, to_);
    return Exit::done;
  }

  std::string from_;
  std::string to_;
  Board board_;
};

}  // namespace

std::unique_ptr<Command> make_ladder() { return std::make_unique<Ladder>(); }

}  // namespace jouseki::cli
