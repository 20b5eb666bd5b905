#include "verify/tables.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/units.h"
#include "jouseki/count.h"
#include "rows/prefix_table.h"
#include "verify/row_check.h"

namespace jouseki::verify {
namespace {

using Problems = std::vector<std::string>;

constexpr std::uint64_t kSliceRows = 1 << 20;

void check_point_order(const result::Reader& result, Problems& problems) {
  const Board board = result.rule().board();
  const std::vector<Point> order = result.point_order();
  for (int rank = 0; rank < board.points(); ++rank) {
    if (order[rank] < board.points() && rank_in_order(board, order[rank]) == rank) continue;
    return problems.push_back(fmt::format("/point_order is wrong at index {}", rank));
  }
}

// A prefix is a canonical position of its own, with each colour playing from the centre outward.
std::optional<RowFault> first_bad_prefix(const Ending& ending,
                                         const result::StoredPrefixes& prefixes) {
  const std::size_t total = prefixes.counts.size();
  if (prefixes.depth == 0) {
    return total > 1 ? std::optional(RowFault{1, "repeats the empty prefix"}) : std::nullopt;
  }
  std::vector<int> sides = ending.squares();
  for (std::size_t i = 0; i < sides.size(); ++i) {
    for (std::size_t j = i + 2; j < sides.size(); j += 2) {
      if (sides[j] < sides[i]) std::swap(sides[i], sides[j]);
    }
  }
  sides.resize(prefixes.depth);
  std::vector<Point> by_column(prefixes.stones.size());
  Columns columns{};
  for (int move = 0; move < prefixes.depth; ++move) {
    for (std::size_t i = 0; i < total; ++i) {
      by_column[move * total + i] = prefixes.stones[i * prefixes.depth + move];
    }
    columns[move] = by_column.data() + move * total;
  }
  return RowCheck(Ending(sides, ending.board())).first_fault(columns, total);
}

// Requires canonical prefixes.
void check_each_count(const Ending& ending, const result::StoredPrefixes& prefixes,
                      const StopFlag& stop, Problems& problems) {
  const auto prefix_at = [&](std::size_t i) {
    return Position(ending.board(),
                    std::span(prefixes.stones).subspan(i * prefixes.depth, prefixes.depth));
  };
  std::vector<Key> keys(prefixes.counts.size());
  for (std::size_t i = 0; i < keys.size(); ++i) keys[i] = prefix_at(i).key();
  const std::vector<std::uint64_t> expected = rows::count_each(ending, keys, stop);
  const auto [stored, right] = std::ranges::mismatch(prefixes.counts, expected);
  if (right == expected.end()) return;
  const std::size_t row = right - expected.begin();
  problems.push_back(
      fmt::format("row {} of {} gives {} variants under '{}', but the closed form gives {}", row,
                  result::prefix_counts_name(ending.moves()), with_commas(*stored),
                  prefix_at(row).to_string(), with_commas(*right)));
}

void check_prefixes(const result::Reader& result, const Ending& ending, bool quick,
                    const StopFlag& stop, Problems& problems) {
  const int moves = ending.moves();
  const result::StoredPrefixes prefixes = result.prefixes(moves);
  if (const auto fault = first_bad_prefix(ending, prefixes)) {
    problems.push_back(
        fmt::format("row {} of {} {}", fault->row, result::prefix_stones_name(moves), fault->what));
  } else if (quick || !result.has_positions() || result.split() != nullptr) {
    // Otherwise the rows will confirm the counts. In a split result they would get the blame.
    check_each_count(ending, prefixes, stop, problems);
  }
  std::uint64_t left = result.variants(moves);
  bool adds_up = true;
  for (const std::uint64_t count : prefixes.counts) {
    adds_up = adds_up && count <= left;
    left -= count;
  }
  if (!adds_up || left != 0) {
    problems.push_back(result::prefix_counts_name(moves) +
                       " does not add up to the total in /counts");
  }
  if (std::ranges::count(prefixes.counts, 0) > 0) {
    problems.push_back(result::prefix_counts_name(moves) + " has an empty prefix");
  }
}

void check_row_numbers(const result::Reader& result, const Ending& ending, const StopFlag& stop,
                       Problems& problems) {
  const std::uint64_t total = result.variants(ending.moves());
  const std::uint64_t in_rule = count(ending).variants;
  std::uint64_t least = 0;
  for (std::uint64_t first = 0; first < total; first += kSliceRows, stop.check()) {
    std::vector<std::uint64_t> rows(std::min(kSliceRows, total - first));
    result.read_rows(ending.moves(), first, rows);
    for (const std::uint64_t row : rows) {
      if (row < least || row >= in_rule) {
        return problems.push_back(
            fmt::format("{} has {} out of place", result::rows_name(ending.moves()), row));
      }
      least = row + 1;
    }
  }
}

}  // namespace

std::vector<std::string> problems_in_tables(const result::Reader& result, bool quick,
                                            const StopFlag& stop) {
  Problems problems;
  check_point_order(result, problems);
  result.tally();  // Reading it checks it.
  if (result.file().text("rule") != result.rule().to_string()) {
    problems.emplace_back("the attribute 'rule' is not in normal form");
  }
  for (const Ending& ending : result.rule().endings()) {
    const std::uint64_t stored = result.variants(ending.moves());
    result.check_scores(ending.moves(), stop);
    if (result.selection()) {
      check_row_numbers(result, ending, stop, problems);
    } else if (stored != count(ending).variants) {
      problems.push_back(fmt::format(
          "/counts gives {} variants of {}, but the closed form gives {}", with_commas(stored),
          ending.to_string(), with_commas(count(ending).variants)));
    } else {
      check_prefixes(result, ending, quick, stop, problems);
    }
  }
  return problems;
}

}  // namespace jouseki::verify
