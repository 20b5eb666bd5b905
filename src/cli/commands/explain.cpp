#include "cli/command.h"
#include "cli/outputs.h"
#include "protocol/squares_diagram.h"
#include "report/rules/explanation.h"

namespace jouseki::cli {
namespace {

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
    if (json_) print_json(report::explanation_json(rule));
    if (!outputs.take_standard_output()) fmt::print("{}", report::explanation_text(rule_, rule));
    return Exit::done;
  }

  std::string rule_;
  std::optional<std::string> svg_;
  Board board_;
};

}  // namespace

std::unique_ptr<Command> make_explain() { return std::make_unique<Explain>(); }

}  // namespace jouseki::cli
