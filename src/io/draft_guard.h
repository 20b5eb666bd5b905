// Removes a draft if a signal such as Ctrl-C or SIGTERM ends the program, when no destructor would.
#pragma once

#include <filesystem>

namespace jouseki::io {

// Guards nest, and only the innermost acts. A signal that is ignored, as under nohup, or that has
// another handler, stays that way.
class DraftGuard {
 public:
  explicit DraftGuard(std::filesystem::path draft);
  DraftGuard(const DraftGuard&) = delete;
  DraftGuard& operator=(const DraftGuard&) = delete;
  ~DraftGuard();

 private:
  std::filesystem::path draft_;
  const char* outer_;
};

}  // namespace jouseki::io
