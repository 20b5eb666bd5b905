// A slip of the hand in a sound file changes nothing, or else is reported.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <array>
#include <set>

#include "import/reading.h"
#include "support/input.h"
#include "support/random.h"

namespace jouseki::importing {
namespace {

using testing::random_int;

constexpr std::array kSlips = {"(",         ")",      "[",    "]",   "-",           "---",
                               " note ",    "note",   "Note", "NB",  "(main line)", "[sic]",
                               "from 2019", "best: ", "!?",   "好棋"};

struct Found {
  std::set<Key> positions;
  bool warned = false;
};

Found read(const std::string& text) {
  Found found;
  const auto reach = [&](const Stones& stones, int size) {
    found.positions.insert(key_of(stones, size));
  };
  io::InputFile input = testing::MemoryFile(text).open();
  try {
    found.warned = !read_games(input, {.board = {}, .least_stones = 2}, reach).warnings().empty();
  } catch (const Ambiguous&) {
    found.warned = true;
  }
  return found;
}

// Tries one slip at every place.
void check_everywhere(const std::string& text) {
  const Found clean = read(text);
  RC_ASSERT(!clean.warned && !clean.positions.empty());
  const char* slip = kSlips[random_int(0, kSlips.size() - 1)];
  for (std::size_t at = 0; at <= text.size(); ++at) {
    const std::string slipped = std::string(text).insert(at, slip);
    const Found found = read(slipped);
    if (!found.warned && found.positions != clean.positions) RC_FAIL(slipped);
  }
}

template <class T>
T one_of(std::initializer_list<T> choices) {
  return choices.begin()[random_int(0, static_cast<int>(choices.size()) - 1)];
}

Point free_point(const Position& position) {
  const bool centre = position.size() == 0 && random_int(0, 3) > 0;
  int point = centre ? Board().centre() : random_int(0, Board().points() - 1);
  while (position.occupied(point)) point = (point + 1) % Board().points();
  return static_cast<Point>(point);
}

// A branch's nodes and variations, without its own brackets.
std::string random_branch(Position position) {  // NOLINT(misc-no-recursion): at most six deep
  std::string text;
  do {
    const Point point = free_point(position);
    const bool set_up = position.size() == 0 && random_int(0, 5) == 0;
    text += one_of({";", ";", "\n;", ";C[first]"});
    text += set_up ? "AB[" : position.size() % 2 == 0 ? "B[" : "W[";
    text += {static_cast<char>('a' + Board().column(point)),
             static_cast<char>('a' + Board().row(point)), ']'};
    text += one_of({"", "", "", "C[good]", "C[see [1\\] (twice)]", "LB[aa:1][bb:2]"});
    position.play(point);
  } while (position.size() < 6 && random_int(0, 3) > 0);
  if (position.size() == 6 || random_int(0, 1) == 0) return text;
  return text + "(" + random_branch(position) + ")" + one_of({"", "\n"}) + "(" +
         random_branch(position) + ")";
}

RC_GTEST_PROP(ASlip, InSgfChangesNothingOrIsReported, ()) {
  std::string text;
  for (int games = random_int(1, 2); games > 0; --games) {
    text += one_of({"(", "(;GM[4]SZ[15]", "(;FF[4]PB[ann]C[title]"});
    text += random_branch(Position()) + one_of({")", ")\n"});
  }
  check_everywhere(text);
}

std::string random_line() {
  enum Numbers { none, each, pairs };
  const Numbers numbers = one_of({none, none, each, pairs});
  const std::string between = numbers == none ? one_of({" ", "", ", ", "-"}) : one_of({" ", "\n"});
  std::string text = numbers == none ? one_of({"", "", "black ", "70) "}) : "";
  Position position;
  for (int move = 0, moves = random_int(2, 7); move < moves; ++move) {
    const bool numbered = numbers == each || (numbers == pairs && move % 2 == 0);
    if (move > 0) text += numbered || numbers == none ? between : " ";
    if (numbered) text += std::to_string(1 + move / (numbers == each ? 1 : 2)) + ". ";
    position.play(free_point(position));
    text += Board().name(position[move]);
  }
  return text + one_of({"\n", "\n", " 1-0\n", " # note\n"});
}

RC_GTEST_PROP(ASlip, InAListChangesNothingOrIsReported, ()) {
  check_everywhere(random_line() + random_line() + random_line());
}

}  // namespace
}  // namespace jouseki::importing
