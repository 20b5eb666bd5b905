// What a file says a position is worth.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "board/key.h"

namespace jouseki::importing {

// For the player who has just moved.
struct Evaluation {
  // `other` is text that is no verdict, or a number that is only a bound.
  enum class Kind { win, loss, draw, number, other };

  Kind kind;
  std::int64_t number = 0;
  std::optional<int> game{};  // A database says: 0 freestyle, 1 standard, 2 renju.
  char letter = 0;            // A library's label, if it is one letter. That may only name a move.
  Cell labelled = kNoCell;    // the stone that a library's label is on
};

using VisitEvaluation = std::function<void(const Stones& stones, int size, const Evaluation&)>;

// The score for a chance of winning from 0 to 1, on Rapfi's scale.
int score_of_chance(double chance);

// The text that a RenLib library shows on a move's point.
Evaluation evaluation_of_label(std::string_view text);
// The body of a record in a Yixin or Rapfi database. Nothing if it has no more than a comment.
std::optional<Evaluation> evaluation_of_record(std::string_view body);

}  // namespace jouseki::importing
