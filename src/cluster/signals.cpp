#include "cluster/signals.h"

#include <csignal>
#include <initializer_list>

namespace jouseki::cluster {
namespace {

constinit StopFlag signalled;

}  // namespace

StopFlag& stop_on_signals() {
  struct sigaction action {};
  action.sa_handler = [](int) { signalled.raise(); };
  action.sa_flags = SA_RESTART;
  for (const int signal : {SIGUSR1, SIGINT, SIGTERM}) ::sigaction(signal, &action, nullptr);
  return signalled;
}

}  // namespace jouseki::cluster
