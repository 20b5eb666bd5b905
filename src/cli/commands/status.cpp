#include "cli/command.h"
#include "cli/status_text.h"

namespace jouseki::cli {
namespace {

class ShowStatus : public Command {
  void declare(Options& options) override {
    options.argument("RUN", run_, "A run's folder or its result file");
    options.json(json_);
    options.example("jouseki status runs/free");
  }

  Exit run() override {
    constexpr std::uint64_t kMostBytesRead = 500'000'000;
    const Status status = status_of(run_, kMostBytesRead);
    json_ ? print_status_json(status) : print_status(status);
    return Exit::done;
  }

  std::string run_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_status() { return std::make_unique<ShowStatus>(); }

}  // namespace jouseki::cli
