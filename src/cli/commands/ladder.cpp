#include "report/rules/ladder.h"

#include "cli/command.h"

namespace jouseki::cli {
namespace {

class Ladder : public Command {
  void declare(Options& options) override {
    options.rule(from_, "FROM", "The rule to start with, such as rule-3");
    options.rule(to_, "TO", "A rule of the same length, at least as wide at every move");
    options.board(board_);
    options.example("jouseki ladder rule-3 free-renju");
  }

  Exit run() override {
    const Rule from = Rule::parse(from_, board_);
    const std::vector<counting::Rung> rungs = counting::ladder(from, Rule::parse(to_, board_));
    if (json_) print_json(report::ladder_json(rungs));
    if (!json_) fmt::print("{}", report::ladder_text(rungs, from_, to_));
    return Exit::done;
  }

  std::string from_;
  std::string to_;
  Board board_;
};

}  // namespace

std::unique_ptr<Command> make_ladder() { return std::make_unique<Ladder>(); }

}  // namespace jouseki::cli
