// The progress of a filter, which may go through the rows several times.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "cluster/progress.h"

namespace jouseki::cli {

// Shows each pass in turn.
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
  std::optional<cluster::Progress> progress_;
  std::string doing_;
  std::uint64_t done_ = 0;
  std::uint64_t total_ = 0;
};

}  // namespace jouseki::cli
