// Removes a draft if a signal such as Ctrl-C or SIGTERM ends the program, when no destructor would.
#pragma once

#include <unistd.h>

#include <filesystem>
#include <utility>

#include "base/file.h"

namespace jouseki::io {

// Guards are made and ended by one thread. A signal that is ignored, as under nohup, or that has
// another handler, stays that way.
class DraftGuard {
 public:
  explicit DraftGuard(std::filesystem::path draft);
  DraftGuard(const DraftGuard&) = delete;
  DraftGuard& operator=(const DraftGuard&) = delete;
  ~DraftGuard();

 private:
  std::filesystem::path draft_;
};

class GuardedDraft : public Draft {
 public:
  explicit GuardedDraft(std::filesystem::path target) : Draft(std::move(target)), guard_(path()) {}
  GuardedDraft(const GuardedDraft&) = delete;
  GuardedDraft& operator=(const GuardedDraft&) = delete;
  // The file goes before its guard does.
  ~GuardedDraft() { ::unlink(path().c_str()); }

 private:
  DraftGuard guard_;
};

// For another way to end at once. It is safe in a signal handler.
void remove_guarded_drafts();

}  // namespace jouseki::io
