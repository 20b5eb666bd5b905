#include "import/evaluation.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "base/units.h"

namespace jouseki::importing {

using enum Evaluation::Kind;

namespace {

// As Rapfi shows a record: W9 or W* for a win, L8 or L* for a loss, or a chance such as 66%.
Evaluation evaluation_of_result(std::string_view text) {
  if (text.size() < 2) return {other};
  const std::string_view rest = text.substr(1);
  if (rest == "*" || std::ranges::all_of(rest, is_digit)) {
    if (text[0] == 'W' || text[0] == 'w') return {win};
    if (text[0] == 'L' || text[0] == 'l') return {loss};
  }
  const auto percent = parse_number<double>(text.substr(0, text.size() - 1));
  if (!text.ends_with('%') || !is_digit(text[0]) || !percent || *percent > 100) return {other};
  return {number, score_of_chance(*percent / 100)};
}

}  // namespace

int score_of_chance(double chance) {
  constexpr double kScale = 200;
  constexpr double kLargest = 6000;  // that Rapfi gives without a forced win
  if (chance <= 0 || chance >= 1) return static_cast<int>(chance <= 0 ? -kLargest : kLargest);
  const double score = kScale * std::log(chance / (1 - chance));
  return static_cast<int>(std::lround(std::clamp(score, -kLargest, kLargest)));
}

Evaluation evaluation_of_label(std::string_view text) {
  text = trimmed(text);
  if (text.empty()) return {other};
  const char first = text[0];
  if (text.size() == 1 && is_letter(first)) {
    return {.kind = first == 'a'   ? win
                    : first == 'c' ? loss
                    : first == 'D' ? draw
                                   : other,
            .letter = first};
  }
  const auto value = parse_number<std::int16_t>(text.substr(1));
  if (value && first == 'v') return {number, *value};
  if (value && first == 'm') return {number, -*value};
  const Evaluation result = evaluation_of_result(text);
  // Rapfi writes the result straight after any letter that the user gave the move, as in A66%.
  return result.kind == other && is_letter(first) ? evaluation_of_result(text.substr(1)) : result;
}

// A label byte, a 16-bit value for the side to move, and 16 bits of depth * 4 + bound.
std::optional<Evaluation> evaluation_of_record(std::string_view body) {
  constexpr int kNoBound = 0;
  constexpr int kExact = 3;
  if (body.empty()) return {};
  if (body[0] == 'w' || body[0] == 'W') return Evaluation{win};
  if (body[0] == 'l' || body[0] == 'L') return Evaluation{loss};
  if (body[0] == 'd' || body[0] == 'D') return Evaluation{draw};
  const int bound = body.size() < 5 ? kNoBound : body[3] & 3;
  if (bound == kNoBound) return {};
  if (bound != kExact) return Evaluation{other};
  return Evaluation{number, -static_cast<std::int16_t>((body[2] & 0xFF) << 8 | (body[1] & 0xFF))};
}

}  // namespace jouseki::importing
