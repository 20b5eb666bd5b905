#include "count/ladder.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

#include "base/units.h"
#include "count/overlap.h"
#include "jouseki/count.h"
#include "jouseki/error.h"

namespace jouseki::counting {
namespace {

void check_ends(const Rule& from, const Rule& to) {
  if (from.moves() != to.moves()) {
    throw InputError(
        fmt::format("a ladder joins rules of the same length, but {} has {} and {} has {}",
                    from.to_string(), counted(from.moves(), "move"), to.to_string(), to.moves()));
  }
  for (const Rule* rule : {&from, &to}) {
    if (rule->endings().size() == 1) continue;
    throw InputError(
        fmt::format("a ladder joins rules with one ending, but {} can end after move {}; {}",
                    rule->to_string(), rule->endings()[0].moves(),
                    rule->protocol() == Protocol::swap2 ? "use 5-swap" : "leave that offer out"));
  }
  for (int move = 0; move < from.moves(); ++move) {
    if (from.squares()[move] <= to.squares()[move]) continue;
    throw InputError(fmt::format(
        "a ladder only widens squares, but that of move {} would shrink from {} to {}; put the "
        "narrower rule first",
        move + 1, from.squares()[move], to.squares()[move]));
  }
}

Rule gentlest_widening(const Rule& rule, const Rule& goal) {
  std::vector<Rule> wider;
  for (int move = 0; move < rule.moves(); ++move) {
    std::vector<int> sides = rule.squares();
    sides[move] += 2;
    if (sides[move] > goal.squares()[move]) continue;
    wider.emplace_back(Ending(sides, rule.board()), rule.offers(), rule.protocol(),
                       rule.anywhere());
  }
  assert(!wider.empty());
  return *std::ranges::min_element(wider, {}, count_variants);
}

}  // namespace

std::vector<Rung> ladder(const Rule& from, const Rule& to) {
  check_ends(from, to);
  std::vector<Rung> rungs;
  const auto climb_to = [&](const Rule& rule) {
    const std::uint64_t known = count_overlap(rungs.empty() ? rule : rungs.back().rule, rule);
    rungs.push_back({rule, count_variants(rule), known});
  };
  climb_to(from);
  while (rungs.back().rule.squares() != to.squares()) {
    const Rule next = gentlest_widening(rungs.back().rule, to);
    climb_to(next.squares() == to.squares() ? to : next);
  }
  // With equal squares, 'anywhere' can still make a difference.
  if (rungs.back().rule.endings() != to.endings()) climb_to(to);
  return rungs;
}

}  // namespace jouseki::counting
