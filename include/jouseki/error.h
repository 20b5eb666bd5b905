// The exceptions that jouseki throws. Their messages are meant for people: each names the cause
// and, where there is one, the fix.
#pragma once

#include <stdexcept>

namespace jouseki {

// Work that was asked for correctly has failed: a full disk, a damaged file, a wrong count.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// What was asked for makes no sense: a malformed rule, a point off the board, a foreign file.
class InputError : public Error {
 public:
  using Error::Error;
};

}  // namespace jouseki
