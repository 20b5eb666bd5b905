#include "report/rules/referee.h"

#include <unistd.h>

#include "cli/command.h"
#include "cli/dialogue.h"
#include "cli/transcripts.h"
#include "rules/names.h"

namespace jouseki::cli {
namespace {

using protocol::OfferSymmetry;
using protocol::Referee;

class RefereeCommand : public Command {
  void declare(Options& options) override {
    options.rule(rule_);
    options.arguments("TRANSCRIPT", words_,
                      "Steps, or a file that holds them. Without it, standard input is read, or "
                      "played step by step if it is a terminal",
                      Need::optional);
    options.symmetry(symmetry_);
    options.encoding(encoding_);
    options.board(board_);
    options.example("jouseki referee rule-14 'h8 h9 i9 keep i8 declare 2 swap offer g7 g9'");
  }

  Exit run() override {
    Referee referee(protocol::Machine(Rule::parse(rule_, board_), symmetry_));
    std::optional<std::string> fault;
    if (words_.empty() && ::isatty(STDIN_FILENO) != 0) {
      // Output that goes to a file gets the result alone.
      std::FILE* screen = json_ || ::isatty(STDOUT_FILENO) == 0 ? stderr : stdout;
      fmt::print(screen, "{}\n", rules::with_title(rule_, referee.machine().rule()));
      hold_dialogue(referee, screen);
    } else {
      fault = play_transcript(referee, words_, encoding_);
    }
    if (json_) print_json(report::ruling_json(referee, fault));
    if (!json_) fmt::print("{}", report::ruling_text(referee, fault));
    return fault ? Exit::failed : Exit::done;
  }

  std::string rule_;
  std::vector<std::string> words_;
  OfferSymmetry symmetry_ = OfferSymmetry::shape;
  std::string encoding_;
  Board board_;
};

}  // namespace

std::unique_ptr<Command> make_referee() { return std::make_unique<RefereeCommand>(); }

}  // namespace jouseki::cli
