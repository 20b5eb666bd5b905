#include "io/draft_guard.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cassert>
#include <csignal>
#include <utility>

namespace jouseki::io {
namespace {

// A command writes few files at once.
std::array<std::atomic<const char*>, 8> guarded{};

void remove_and_die(int signal) {
  remove_guarded_drafts();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void replace_handlers(void (*from)(int), void (*to)(int)) {
  for (const int signal :
       {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGALRM, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU}) {
    struct sigaction action {};
    ::sigaction(signal, nullptr, &action);
    if (action.sa_handler == from) std::signal(signal, to);
  }
}

void replace_path(const char* from, const char* to) {
  auto* slot = std::ranges::find(guarded, from, [](const auto& path) { return path.load(); });
  assert(slot != guarded.end());
  *slot = to;
}

}  // namespace

void remove_guarded_drafts() {
  for (const auto& slot : guarded) {
    if (const char* path = slot.load()) ::unlink(path);
  }
}

DraftGuard::DraftGuard(std::filesystem::path draft) : draft_(std::move(draft)) {
  replace_path(nullptr, draft_.c_str());
  replace_handlers(SIG_DFL, remove_and_die);
}

DraftGuard::~DraftGuard() {
  replace_path(draft_.c_str(), nullptr);
  const auto is_free = [](const auto& slot) { return slot.load() == nullptr; };
  if (std::ranges::all_of(guarded, is_free)) replace_handlers(remove_and_die, SIG_DFL);
}

}  // namespace jouseki::io
