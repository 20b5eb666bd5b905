#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/units.h"
#include "cli/command.h"
#include "jouseki/count.h"
#include "jouseki/error.h"
#include "report/json.h"
#include "report/table.h"
#include "rules/names.h"

namespace jouseki::cli {
namespace {

class Rules : public Command {
  void declare(Options& options) override {
    options.board(board_);
    options.example("jouseki rules --json");
  }

  Exit run() override {
    Json list = Json::array();
    Table table({{"name", Table::Align::left}, {"rule", Table::Align::left}, {"variants"}});
    std::vector<std::string> too_large;
    for (const rules::NamedRule& named : rules::named_rules()) {
      try {
        const Rule rule = Rule::parse(named.notation, board_);
        const std::uint64_t variants = count_variants(rule);
        list.push_back({{"name", named.name}, {"rule", rule.to_string()}, {"variants", variants}});
        table.add({named.name, rule.to_string(), with_commas(variants)});
      } catch (const InputError&) {
        too_large.push_back(named.name);
      }
    }
    if (json_) {
      print_json({{"rules", list}});
    } else {
      fmt::print("{}", table.to_string());
      if (board_ == Board()) fmt::print("\nsoosyrv-N and taraguchi-N take any N from 1 to 35.\n");
    }
    if (!too_large.empty()) {
      fmt::print(stderr, "These need a larger board: {}.\n", fmt::join(too_large, ", "));
    }
    return Exit::done;
  }

  Board board_;
};

}  // namespace

std::unique_ptr<Command> make_rules() { return std::make_unique<Rules>(); }

}  // namespace jouseki::cli
