#include "import/evaluation.h"

#include <algorithm>

#include "base/text.h"
#include "base/units.h"

namespace jouseki::importing {

using enum Evaluation::Kind;

// A capital letter alone is left out, as people label candidate moves A, B, C and so on.
Evaluation evaluation_of_label(std::string_view text) {
  text = trimmed(text);
  if (text == "a") return {win};
  if (text == "c") return {loss};
  if (text.size() < 2) return {other};
  const std::string_view rest = text.substr(1);
  if (rest == "*" || std::ranges::all_of(rest, is_digit)) {
    if (text[0] == 'W' || text[0] == 'w') return {win};
    if (text[0] == 'L' || text[0] == 'l') return {loss};
  }
  const auto value = parse_number<std::int16_t>(rest);
  if (value && text[0] == 'v') return {number, *value};
  if (value && text[0] == 'm') return {number, -*value};
  return {other};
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
