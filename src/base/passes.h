// Progress that a lower layer reports through a function.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "base/progress.h"

namespace jouseki::inline base {

// Returns a function that advances the bar by some steps, and shows it.
inline auto showing(Progress& progress) {
  return [&progress](std::uint64_t steps) {
    progress.advance(steps);
    progress.show();
  };
}

// A filter may go through the rows several times. This shows each pass in turn.
class Passes {
 public:
  void show(std::string_view doing, std::uint64_t done, std::uint64_t total) {
    if (doing != doing_ || total != total_ || done < done_) {
      progress_.emplace(std::string(doing), 0, total, "row");
      doing_ = doing;
      total_ = total;
      done_ = 0;
    }
    progress_->advance(done - std::exchange(done_, done));
    progress_->show();
  }

 private:
  std::optional<Progress> progress_;
  std::string doing_;
  std::uint64_t done_ = 0;
  std::uint64_t total_ = 0;
};

}  // namespace jouseki::inline base
