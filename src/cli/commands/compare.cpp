#include "cli/command.h"
#include "report/rules/overlap.h"

namespace jouseki::cli {
namespace {

class Compare : public Command {
  void declare(Options& options) override {
    options.rule(a_, "A", "A name such as rif, or a rule such as 1,3,5,7,9");
    options.rule(b_, "B", "The rule to compare it with");
    options.board(board_);
    options.example("jouseki compare rif rule-3");
  }

  Exit run() override {
    const Rule a = Rule::parse(a_, board_);
    const Rule b = Rule::parse(b_, board_);
    if (json_) print_json(report::overlap_json(a, b));
    if (!json_) fmt::print("{}", report::overlap_text(a, b, a_, b_));
    return Exit::done;
  }

  std::string a_;
  std::string b_;
  Board board_;
};

}  // namespace

std::unique_ptr<Command> make_compare() { return std::make_unique<Compare>(); }

}  // namespace jouseki::cli
