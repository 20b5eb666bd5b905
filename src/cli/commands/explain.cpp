#include <fmt/format.h>

#include <algorithm>

#include "base/units.h"
#include "cli/command.h"
#include "cli/outputs.h"
#include "jouseki/count.h"
#include "protocol/squares_diagram.h"
#include "protocol/wording.h"
#include "report/json.h"
#include "report/table.h"
#include "report/wrap.h"
#include "rules/names.h"

namespace jouseki::cli {
namespace {

bool offers_several(const Rule& rule) {
  return std::ranges::any_of(protocol::script_of(rule), [](const protocol::Stage& stage) {
    return stage.stones > 1 || (stage.action == protocol::Action::declare && stage.stones == 0);
  });
}

void print_steps(const std::string& typed, const Rule& rule) {
  fmt::print("{0} opening rule, on the {1}x{1} board\n\n", rules::with_title(typed, rule),
             rule.board().size());
  int number = 0;
  for (const std::string& step : protocol::instructions(rule)) {
    fmt::print("{}", wrap(step, fmt::format("{:2}. ", ++number)));
  }
  std::string notes = fmt::format("Play then goes on by the ordinary rules of {}.",
                                  rule.protocol() == Protocol::swap2 ? "the game" : "renju");
  if (offers_several(rule)) {
    notes +=
        " Two offered stones count as one if, with the stones on the board, they make the same "
        "shape, however it is turned, reflected or moved.";
  }
  fmt::print("\n{}\n{}:\n\n{}\n", wrap(notes), protocol::legend_of_squares(rule),
             protocol::squares_of(rule).to_text());

  Table table({{"ending", Table::Align::left}, {"moves"}, {"variants"}});
  for (const Ending& ending : rule.endings()) {
    table.add(
        {ending.to_string(), std::to_string(ending.moves()), with_commas(count(ending).variants)});
  }
  if (rule.endings().size() > 1) table.add({"all", "", with_commas(count_variants(rule))});
  fmt::print("{}", table.to_string());
}

Json to_json(const Rule& rule) {
  return {{"rule", rule.to_string()}, {"steps", protocol::instructions(rule)}};
}

class Explain : public Command {
  void declare(Options& options) override {
    options.rule(rule_);
    options.option("--svg", "FILE", svg_,
                   "Also draw the squares in this file, or - to print only them");
    options.board(board_);
    options.example("jouseki explain taraguchi-10 --svg squares.svg");
  }

  Exit run() override {
    const Rule rule = Rule::parse(rule_, board_);
    Outputs outputs(json_);
    if (auto* svg = outputs.add("--svg", svg_))
      svg->write_whole(protocol::squares_of(rule).to_svg_file());
    if (json_) print_json(to_json(rule));
    if (!outputs.take_standard_output()) print_steps(rule_, rule);
    return Exit::done;
  }

  std::string rule_;
  std::optional<std::string> svg_;
  Board board_;
};

}  // namespace

std::unique_ptr<Command> make_explain() { return std::make_unique<Explain>(); }

}  // namespace jouseki::cli
