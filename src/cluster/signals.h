// Turning the signals that schedulers and people send into a clean stop.
#pragma once

#include "base/stop.h"

namespace jouseki::cluster {

// The flag that SIGUSR1, SIGINT and SIGTERM raise from now on.
StopFlag& stop_on_signals();

}  // namespace jouseki::cluster
