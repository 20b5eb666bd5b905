#include "io/draft_guard.h"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <utility>

namespace jouseki::io {
namespace {

std::atomic<const char*> guarded = nullptr;

void remove_and_die(int signal) {
  if (const char* path = guarded.load()) ::unlink(path);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void replace_handlers(void (*from)(int), void (*to)(int)) {
  for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU}) {
    struct sigaction action {};
    ::sigaction(signal, nullptr, &action);
    if (action.sa_handler == from) std::signal(signal, to);
  }
}

}  // namespace

DraftGuard::DraftGuard(std::filesystem::path draft)
    : draft_(std::move(draft)), outer_(guarded.exchange(draft_.c_str())) {
  replace_handlers(SIG_DFL, remove_and_die);
}

DraftGuard::~DraftGuard() {
  guarded = outer_;
  if (outer_ == nullptr) replace_handlers(remove_and_die, SIG_DFL);
}

}  // namespace jouseki::io
