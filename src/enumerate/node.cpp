#include "enumerate/node.h"

namespace jouseki::detail {

constexpr SieveTables kSieveTables;

}  // namespace jouseki::detail
