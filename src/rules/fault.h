// What can be wrong with a rule's parts. The parser uses the part and its index to point into the
// text.
#pragma once

#include <string>

#include "jouseki/error.h"

namespace jouseki::rules {

class RuleFault : public InputError {
 public:
  enum class Part { side, offer, protocol, anywhere };

  RuleFault(const std::string& message, Part where, int which = 0)
      : InputError(message), part(where), index(which) {}

  Part part;
  int index;  // which side or offer, from 0
};

}  // namespace jouseki::rules
