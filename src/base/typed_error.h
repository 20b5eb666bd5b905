// Errors whose type tells their cause. Only `cli` knows the flags and commands that would mend
// one, so a layer says what is wrong, and cli/hints.cpp adds what to type.
//
//   struct NoResult { std::filesystem::path folder; };
//   throw TypedError(NoResult{folder}, "runs/a has no result.h5");
#pragma once

#include <string>
#include <utility>

#include "jouseki/error.h"

namespace jouseki::inline base {

template <class Cause, class Kind = InputError>
struct TypedError : Kind, Cause {
  TypedError(Cause cause, const std::string& message) : Kind(message), Cause(std::move(cause)) {}
};

// Null if the error has another cause.
template <class Cause>
const Cause* cause_of(const std::exception& error) {
  return dynamic_cast<const Cause*>(&error);
}

}  // namespace jouseki::inline base
