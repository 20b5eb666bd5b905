#include "rules/covering.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <vector>

#include "jouseki/error.h"

namespace jouseki::rules {

Rule covering_rule(std::span<const Rule> rules) {
  if (rules.size() == 1) return rules.front();
  std::vector<int> squares;
  std::set<int> lengths;
  for (const Rule& rule : rules) {
    for (const Ending& ending : rule.endings()) {
      lengths.insert(ending.moves());
      squares.resize(*lengths.rbegin());
      for (int move = 0; move < ending.moves(); ++move) {
        squares[move] = std::max(squares[move], ending.squares()[move]);
      }
    }
  }
  lengths.erase(static_cast<int>(squares.size()));
  Rule::Offers offers{};
  for (const int moves : lengths) {
    if (moves < 2 || moves > std::ssize(offers) + 1) {
      throw InputError(
          fmt::format("no one rule ends after both {} and {} moves", moves, squares.size()));
    }
    offers[moves - 2] = 1;
  }
  return Rule(Ending(squares, rules.front().board()), offers);
}

}  // namespace jouseki::rules
