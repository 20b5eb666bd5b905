#include "report/json.h"

namespace jouseki::report {

std::string to_line(const Json& object) {
  return object.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace jouseki::report
