#include "report/json.h"

#include <fmt/format.h>

namespace jouseki::cli {

void print_json(const Json& object) {
  fmt::print("{}\n", object.dump(-1, ' ', false, Json::error_handler_t::replace));
}

}  // namespace jouseki::cli
