#include <fmt/format.h>

#include "base/units.h"
#include "cli/command.h"
#include "count/overlap.h"
#include "jouseki/count.h"
#include "report/json.h"
#include "report/table.h"
#include "rules/names.h"

namespace jouseki::cli {
namespace {

Json example_json(const Rule& rule, const Rule& other) {
  const auto example = counting::variant_only_in(rule, other);
  return example ? Json(example->to_string()) : Json();
}

Json to_json(const Rule& a, const Rule& b) {
  return {{"rule_a", a.to_string()},
          {"rule_b", b.to_string()},
          {"a", count_variants(a)},
          {"b", count_variants(b)},
          {"both", counting::count_overlap(a, b)},
          {"only_a_example", example_json(a, b)},
          {"only_b_example", example_json(b, a)}};
}

std::string_view relation(std::uint64_t a, std::uint64_t b, std::uint64_t both) {
  if (both == a && both == b) return "A and B have exactly the same variants.";
  if (both == b) return "A contains B.";
  if (both == a) return "B contains A.";
  return both == 0 ? "A and B share no variant." : "Neither contains the other.";
}

void print(const Rule& a, const Rule& b, const std::string& typed_a, const std::string& typed_b) {
  const std::uint64_t in_a = count_variants(a);
  const std::uint64_t in_b = count_variants(b);
  const std::uint64_t both = counting::count_overlap(a, b);
  Table table({{"", Table::Align::left}, {"rule", Table::Align::left}, {"variants"}});
  table.add({"A", rules::with_title(typed_a, a), with_commas(in_a)});
  table.add({"B", rules::with_title(typed_b, b), with_commas(in_b)});
  table.add({"both", "", with_commas(both)});
  fmt::print("{}\n{}\nAn expert of A knows {} of B, and an expert of B knows {} of A.\n",
             table.to_string(), relation(in_a, in_b, both), format_share(both, in_b),
             format_share(both, in_a));
  const auto print_rest = [](char name, std::uint64_t rest, const std::optional<Position>& one) {
    if (!one) return;
    fmt::print("Only in {}: {}, such as {}.\n", name, counted(rest, "variant"), one->to_string());
  };
  print_rest('A', in_a - both, counting::variant_only_in(a, b));
  print_rest('B', in_b - both, counting::variant_only_in(b, a));
}

class Compare : public Command {
  void declare(Options& options) override {
    options.argument("A", a_, "A name such as rif, or a rule such as 1,3,5,7,9");
    options.argument("B", b_, "The rule to compare it with");
    options.board(board_);
    options.example("jouseki compare rif rule-3");
  }

  Exit run() override {
    const Rule a = Rule::parse(a_, board_);
    const Rule b = Rule::parse(b_, board_);
    if (json_) print_json(to_json(a, b));
    if (!json_) print(a, b, a_, b_);
    return Exit::done;
  }

  std::string a_;
  std::string b_;
  Board board_;
};

}  // namespace

std::unique_ptr<Command> make_compare() { return std::make_unique<Compare>(); }

}  // namespace jouseki::cli
