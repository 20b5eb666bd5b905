#include "ratings/layer.h"

#include <tbb/parallel_sort.h>

#include <algorithm>
#include <tuple>
#include <utility>

namespace jouseki::ratings {

Layer make_layer(std::vector<Mention> mentions, int margin) {
  tbb::parallel_sort(mentions, [](const Mention& a, const Mention& b) {
    return std::tie(a.key, a.place) < std::tie(b.key, b.place);
  });
  std::vector<Ratings::Entry> entries;
  entries.reserve(mentions.size());
  std::vector<Conflict> conflicts;
  for (auto first = mentions.begin(); first != mentions.end();) {
    const auto end =
        std::find_if(first, mentions.end(), [&](const Mention& m) { return m.key != first->key; });
    const auto other = std::find_if(first, end, [&](const Mention& m) {
      return m.score.outcome(margin) != first->score.outcome(margin);
    });
    if (other == end) {
      entries.push_back({first->key, first->score});
    } else {
      conflicts.push_back({*first, *other});
    }
    first = end;
  }
  return {Ratings(std::move(entries)), std::move(conflicts)};
}

}  // namespace jouseki::ratings
