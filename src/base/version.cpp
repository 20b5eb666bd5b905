#include "jouseki/version.h"

namespace jouseki {

std::string_view version() { return JOUSEKI_VERSION; }

}  // namespace jouseki
