// The labels of a RenLib library, and whether they can be what they seem.
//
// The letters a, c and D are a win, a loss and a draw in many libraries, but other libraries use
// letters only to name moves. Nothing in the format says which, so the labels are checked against
// each other.
#pragma once

#include <string>
#include <vector>

#include "import/evaluation.h"
#include "jouseki/position.h"

namespace jouseki::score_files {

struct Label {
  Stones stones;  // after the move, as the library has them
  int size;
  importing::Evaluation evaluation;
};

// Takes the verdict from each D if the library names moves with capitals.
void drop_names(std::vector<Label>& labels);

// Throws InputError if a move and a reply to it cannot both have their verdicts, or if a and c seem
// to be names. `name` is the library's.
void check_labels(const std::string& name, const std::vector<Label>& labels, Board board);

}  // namespace jouseki::score_files
