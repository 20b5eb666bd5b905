#include "report/rules/overlap.h"

#include <fmt/format.h>

#include "base/units.h"
#include "count/overlap.h"
#include "jouseki/count.h"
#include "report/table.h"
#include "rules/names.h"

namespace jouseki::report {
namespace {

Json example_json(const Rule& rule, const Rule& other) {
  const auto example = counting::variant_only_in(rule, other);
  return example ? Json(example->to_string()) : Json();
}

std::string_view relation(std::uint64_t a, std::uint64_t b, std::uint64_t both) {
  if (both == a && both == b) return "A and B have exactly the same variants.";
  if (both == b) return "A contains B.";
  if (both == a) return "B contains A.";
  return both == 0 ? "A and B share no variant." : "Neither contains the other.";
}

std::string only_in(char name, std::uint64_t variants, const std::optional<Position>& example) {
  if (!example) return "";
  return fmt::format("Only in {}: {}, such as {}.\n", name, counted(variants, "variant"),
                     example->to_string());
}

}  // namespace

Json overlap_json(const Rule& a, const Rule& b) {
  return {{"rule_a", a.to_string()},
          {"rule_b", b.to_string()},
          {"a", count_variants(a)},
          {"b", count_variants(b)},
          {"both", counting::count_overlap(a, b)},
          {"only_a_example", example_json(a, b)},
          {"only_b_example", example_json(b, a)}};
}

std::string overlap_text(const Rule& a, const Rule& b, const std::string& typed_a,
                         const std::string& typed_b) {
  const std::uint64_t in_a = count_variants(a);
  const std::uint64_t in_b = count_variants(b);
  const std::uint64_t both = counting::count_overlap(a, b);
  Table table({{"", Table::Align::left}, {"rule", Table::Align::left}, {"variants"}});
  table.add({"A", rules::with_title(typed_a, a), with_commas(in_a)});
  table.add({"B", rules::with_title(typed_b, b), with_commas(in_b)});
  table.add({"both", "", with_commas(both)});
  return fmt::format(
      "{}\n{}\nAn expert of A knows {} of B, and an expert of B knows {} of A.\n{}{}",
      table.to_string(), relation(in_a, in_b, both), format_share(both, in_b),
      format_share(both, in_a), only_in('A', in_a - both, counting::variant_only_in(a, b)),
      only_in('B', in_b - both, counting::variant_only_in(b, a)));
}

}  // namespace jouseki::report
