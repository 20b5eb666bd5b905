#include "tally/closed_form.h"

#include <fmt/format.h>

#include <cassert>
#include <iterator>
#include <map>

#include "base/units.h"
#include "jouseki/count.h"

namespace jouseki::tally {
namespace {

// Such as "5 moves, span 3".
std::string heading_of(int moves, const Values& values, const Properties& by) {
  std::string text = counted(moves, "move");
  for (const Property property : by)
    text += fmt::format(", {} {}", name_of(property), values[property]);
  return text;
}

// Requires tallies by the same properties.
std::optional<std::string> first_difference(const Tally& found, const Tally& right) {
  std::map<std::string, std::array<std::uint64_t, 2>> rows;
  for (const Tally* tally : {&found, &right}) {
    tally->for_each([&](int moves, const Values& values, std::uint64_t variants) {
      rows[heading_of(moves, values, found.by())][tally == &found ? 0 : 1] = variants;
    });
  }
  for (const auto& [heading, variants] : rows) {
    if (variants[0] == variants[1]) continue;
    return fmt::format("has {} of {}, but the closed form gives {}",
                       counted(variants[0], "variant"), heading, with_commas(variants[1]));
  }
  return {};
}

}  // namespace

bool has_closed_form(Property property) {
  return property == Property::span || property == Property::symmetry;
}

// The variants of one span are those that fit a window of that side, and not the next smaller one.
Tally tally_in_closed_form(const Ending& ending, const Properties& by,
                           const counting::Pattern& pattern) {
  assert(std::ranges::all_of(by, has_closed_form));
  Tally tally(by);
  const int widest = pattern.span.value_or(ending.board().size());
  counting::BySymmetry narrower{};
  for (int span = tally.has(Property::span) ? 1 : widest; span <= widest; ++span) {
    const counting::BySymmetry within =
        counting::count_by_symmetry(ending, {pattern.through, span});
    Values values;
    values[Property::span] = span;
    for (const int symmetry : {1, 2, 4, 8}) {
      values[Property::symmetry] = symmetry;
      tally.add(ending.moves(), values, within[symmetry] - narrower[symmetry]);
    }
    narrower = within;
  }
  return tally;
}

std::optional<std::string> disagreement(const Tally& tally, std::span<const Ending> endings) {
  Properties by;
  std::ranges::copy_if(tally.by(), std::back_inserter(by), has_closed_form);
  Tally totals;
  Tally right(by);
  for (const Ending& ending : endings) {
    totals.add(ending.moves(), {}, count(ending).variants);
    right += tally_in_closed_form(ending, by);
  }
  if (auto difference = first_difference(tally.summed_by({}), totals)) return difference;
  return first_difference(tally.summed_by(by), right);
}

}  // namespace jouseki::tally
