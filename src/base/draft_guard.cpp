#include "base/draft_guard.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cassert>
#include <csignal>

namespace jouseki::inline base {
namespace {

bool guarding = false;
std::array<std::atomic<const char*>, 8> drafts{};

void remove_and_die(int signal) {
  remove_guarded_drafts();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void replace_draft(const char* from, const char* to) {
  if (!guarding) return;
  auto* slot = std::ranges::find(drafts, from, [](const auto& path) { return path.load(); });
  assert(slot != drafts.end());
  *slot = to;
}

}  // namespace

void guard_drafts() {
  guarding = true;
  for (const int signal :
       {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGALRM, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU}) {
    struct sigaction action {};
    ::sigaction(signal, nullptr, &action);
    if (action.sa_handler == SIG_DFL) std::signal(signal, remove_and_die);
  }
}

void remove_guarded_drafts() {
  for (const auto& slot : drafts) {
    if (const char* path = slot.load()) ::unlink(path);
  }
}

void note_draft(const char* path) { replace_draft(nullptr, path); }
void release_draft(const char* path) { replace_draft(path, nullptr); }

}  // namespace jouseki::inline base
