#include "score_files/labels.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "base/text.h"
#include "jouseki/error.h"

namespace jouseki::score_files {
namespace {

using Kind = importing::Evaluation::Kind;

// The ways to read a position as an earlier one and a move: each stone of the mover's is put last.
std::vector<Stones> positions_before(const Label& label) {
  std::vector<Stones> found;
  const int last = label.size - 1;
  for (int place = last; place >= 0; place -= 2) {
    Stones& stones = found.emplace_back(label.stones);
    std::swap(stones[place], stones[last]);
  }
  return found;
}

std::string moves_of(const Stones& stones, int size, Board board) {
  Position line(board);
  for (int move = 0; move < size; ++move) line = line.after(point_of(board, stones[move]));
  return size == 0 ? "the start" : line.to_string();
}

// After a winning move every reply loses, and after a drawing one no reply wins.
void check_replies(const std::string& name, const std::vector<Label>& labels, Board board) {
  const auto holds = [](Kind kind) { return kind == Kind::win || kind == Kind::draw; };
  const auto word = [](Kind kind) { return kind == Kind::win ? "win" : "draw"; };
  std::unordered_map<Key, Kind> holding;
  for (const auto& [stones, size, evaluation] : labels) {
    if (holds(evaluation.kind)) holding.emplace(key_of(stones, size), evaluation.kind);
  }
  for (const Label& reply : labels) {
    const Kind kind = reply.evaluation.kind;
    if (!holds(kind)) continue;
    for (const Stones& stones : positions_before(reply)) {
      const auto move = holding.find(key_of(stones, reply.size - 1));
      if (move == holding.end() || (move->second == Kind::draw && kind == Kind::draw)) continue;
      throw InputError(fmt::format(
          "{}: its labels contradict each other: {} is a {} for the player who moved, and the "
          "reply {} is a {} for the other. Its letters may only name moves. Mend the labels, or "
          "leave the library out",
          name, moves_of(stones, reply.size - 1, board), word(move->second),
          board.name(point_of(board, stones[reply.size - 1])), word(kind)));
    }
  }
}

// Names run a, b, c in one position and never repeat there, while verdicts repeat and have no b.
void check_letters(const std::string& name, const std::vector<Label>& labels, Board board) {
  std::map<Key, std::map<char, std::set<Cell>>> moves;  // by the position before, and the letter
  for (const auto& [stones, size, evaluation] : labels) {
    if (!is_among("abc")(evaluation.letter)) continue;
    Stones before = stones;
    std::swap(*std::find(before.begin(), before.begin() + size - 1, evaluation.labelled),
              before[size - 1]);
    moves[pack(before, size - 1)][evaluation.letter].insert(evaluation.labelled);
  }
  std::vector<Key> lettered;
  std::size_t repeating = 0;
  for (const auto& [position, letters] : moves) {
    if (std::ranges::any_of(letters, [](const auto& of) { return of.second.size() > 1; })) {
      ++repeating;
    } else if (letters.contains('a') && letters.contains('b')) {
      lettered.push_back(position);
    }
  }
  if (lettered.size() <= repeating) return;
  throw InputError(fmt::format(
      "{}: its letters may only name moves, as those after {} are a, b and so on. If a is a win "
      "and c a loss, write them as W* and L*; otherwise leave the library out",
      name, moves_of(unpack(lettered[0]), stones_in(lettered[0]), board)));
}

}  // namespace

void drop_names(std::vector<Label>& labels) {
  const auto has = [&](char letter) {
    return std::ranges::any_of(labels,
                               [&](const Label& of) { return of.evaluation.letter == letter; });
  };
  if (!has('C') && !(has('A') && has('B'))) return;
  for (Label& label : labels) {
    if (label.evaluation.letter == 'D') label.evaluation.kind = Kind::other;
  }
}

void check_labels(const std::string& name, const std::vector<Label>& labels, Board board) {
  check_replies(name, labels, board);
  check_letters(name, labels, board);
}

}  // namespace jouseki::score_files
