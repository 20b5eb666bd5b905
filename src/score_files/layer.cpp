#include "score_files/layer.h"

#include <fmt/format.h>
#include <tbb/parallel_sort.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/typed_error.h"

namespace jouseki::score_files {

Layer make_layer(std::vector<Mention> mentions, int margin) {
  constexpr std::ptrdiff_t kAhead = 16;
  tbb::parallel_sort(mentions, [](const Mention& a, const Mention& b) {
    return std::tie(a.key, a.place) < std::tie(b.key, b.place);
  });
  Table table;
  table.reserve(mentions.size());
  std::vector<Conflict> conflicts;
  for (auto first = mentions.begin(); first != mentions.end();) {
    if (mentions.end() - first > kAhead) table.prefetch(first[kAhead].key);
    const auto end =
        std::find_if(first, mentions.end(), [&](const Mention& m) { return m.key != first->key; });
    const auto other = std::find_if(first, end, [&](const Mention& m) {
      return m.score.verdict(margin) != first->score.verdict(margin);
    });
    if (other != end) conflicts.push_back({*first, *other});
    const auto [low, high] = std::minmax_element(
        first, end,
        [](const Mention& a, const Mention& b) { return a.score.value < b.score.value; });
    if (low->score.value != high->score.value)
      table.add_disagreement({first->key, low->score, high->score});
    const auto verdict =
        std::find_if(first, end, [](const Mention& m) { return m.score.is_verdict; });
    table.set(first->key, (verdict == end ? first : verdict)->score);
    first = end;
  }
  return {std::move(table), std::move(conflicts)};
}

void check_ruleset(const LayerContext& context, Ruleset has) {
  check_ruleset(context.input.name(), has, context.ruleset);
}

void check_board(const LayerContext& context, int size) {
  check_board(context.input.name(), size, context.board());
}

void check_board(const std::string& name, int size, Board wanted) {
  if (size == wanted.size()) return;
  throw TypedError(importing::other_board(wanted, size, size).remedy,
                   fmt::format("{0} has scores for the {1}x{1} board, and none for {2}x{2}", name,
                               size, wanted.size()));
}

}  // namespace jouseki::score_files
