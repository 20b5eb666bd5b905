// The product of a run that scores.
#pragma once

#include <memory>

#include "rate/selection.h"
#include "run/product.h"

namespace jouseki::rate {

// `selected` has the rows of the plan's selection if the caller has them, and must outlive the
// product. If it is null, they are read from the folder.
std::unique_ptr<run::Product> make_scores(const run::RunFolder& folder, const run::Plan& plan,
                                          const Rows* selected);

}  // namespace jouseki::rate
