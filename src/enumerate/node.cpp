#include "enumerate/node.h"

namespace jouseki::enumerate::detail {

constexpr SieveTables kSieveTables;

}  // namespace jouseki::enumerate::detail
