// The products that need only the walk. Each is in the file of its name.
#pragma once

#include <memory>

#include "run/product.h"

namespace jouseki::run {

std::unique_ptr<Product> make_counts(const RunFolder& folder, const Plan& plan);
std::unique_ptr<Product> make_positions(const RunFolder& folder, const Plan& plan);
std::unique_ptr<Product> make_segments(const RunFolder& folder, const Plan& plan);

}  // namespace jouseki::run
