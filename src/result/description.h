// What each dataset says about itself, to people who open a file without the manual.
#pragma once

#include <string_view>

#include "result/hdf5.h"

namespace jouseki::result {

// Gives a new dataset of that name the attribute "description".
void describe(const hdf5::Dataset& dataset, std::string_view name);

}  // namespace jouseki::result
