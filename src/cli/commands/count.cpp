#include "cli/command.h"
#include "report/rules/counts.h"
#include "rows/prefix_table.h"

namespace jouseki::cli {
namespace {

class Count : public Command {
  void declare(Options& options) override {
    options.rule(rule_);
    options.option("--prefix-depth", "K", depth_, "Also count under each prefix of K moves");
    options.board(board_);
    options.example("jouseki count '(1,3,5,7,9)-<0,0,0,5> 5-swap'");
  }

  Exit run() override {
    const Rule rule = Rule::parse(rule_, board_);
    if (depth_) rows::check_prefix_depth(rule, *depth_);
    if (json_) {
      print_json(report::counts_json(rule, depth_));
      return Exit::done;
    }
    fmt::print("{}", report::counts_text(rule_, rule));
    for (const Ending& ending : rule.endings()) {
      if (depth_) report::write_prefixes(ending, *depth_, stdout);
    }
    return Exit::done;
  }

  std::string rule_;
  std::optional<int> depth_;
  Board board_;
};

}  // namespace

std::unique_ptr<Command> make_count() { return std::make_unique<Count>(); }

}  // namespace jouseki::cli
