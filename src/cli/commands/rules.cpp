#include <fmt/ranges.h>

#include "cli/command.h"
#include "report/rules/named_rules.h"

namespace jouseki::cli {
namespace {

class Rules : public Command {
  void declare(Options& options) override {
    options.board(board_);
    options.example("jouseki rules --json");
  }

  Exit run() override {
    const report::NamedRules rules(board_);
    if (json_) print_json(rules.to_json());
    if (!json_) fmt::print("{}", rules.to_text());
    if (!rules.too_large().empty()) {
      fmt::print(stderr, "These need a larger board: {}.\n", fmt::join(rules.too_large(), ", "));
    }
    return Exit::done;
  }

  Board board_;
};

}  // namespace

std::unique_ptr<Command> make_rules() { return std::make_unique<Rules>(); }

}  // namespace jouseki::cli
