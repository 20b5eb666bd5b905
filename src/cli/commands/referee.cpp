#include "protocol/referee.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/command.h"
#include "cli/dialogue.h"
#include "cli/hints.h"
#include "cli/json.h"
#include "cli/wrap.h"
#include "io/input_file.h"
#include "jouseki/error.h"
#include "protocol/transcript.h"
#include "protocol/wording.h"

namespace jouseki::cli {
namespace {

using protocol::Referee;
using protocol::Sameness;
using protocol::Transcript;

Transcript read_file(const std::string& path, Board board, const std::string& encoding) {
  io::InputFile input(path, encoding);
  std::string text;
  while (const auto line = input.read_line()) {
    text.append(input.to_utf8(*line)) += '\n';
    if (text.size() > protocol::kLongestTranscript) break;
  }
  try {
    return protocol::parse_transcript(text, board);
  } catch (const InputError& error) {
    input.fail(input.name() + ": " + error.what());
  }
}

bool may_be_a_path(const std::string& text) {
  std::error_code too_long;
  return std::filesystem::exists(text, too_long) ||
         (text.find(' ') == text.npos && text.find_first_of("/.") != text.npos);
}

// Steps come before a file of the same name, so that a command means the same in any folder.
Transcript read_transcript(const std::vector<std::string>& words, Board board,
                           const std::string& encoding) {
  if (words.empty() || (words.size() == 1 && words[0] == "-"))
    return read_file("-", board, encoding);
  const bool file = words.size() == 1 && may_be_a_path(words[0]);
  if (file && words[0].find('/') != std::string::npos) return read_file(words[0], board, encoding);
  try {
    Transcript typed = protocol::parse_transcript(fmt::format("{}", fmt::join(words, " ")), board);
    if (!file || !typed.steps.empty()) return typed;
  } catch (const InputError&) {
    if (!file) throw;
  }
  return read_file(words[0], board, encoding);
}

// Plays up to the first illegal step, and returns which it is and why.
std::optional<std::string> play_all(Referee& referee, const Transcript& transcript) {
  int number = 0;
  for (const protocol::Step& step : transcript.steps) {
    ++number;
    if (const auto objection = referee.play(step)) {
      return fmt::format("Step {}, {}, is illegal: {}.", number,
                         quote(to_string(step, referee.machine().rule().board())),
                         with_hint(*objection));
    }
  }
  return {};
}

Json to_json(const Referee& referee, const std::optional<std::string>& fault) {
  const protocol::State& state = referee.state();
  Json next = Json::array();
  for (const auto action : referee.machine().actions(state)) next.push_back(name_of(action));
  return {{"legal", !fault},
          {"finished", referee.machine().finished(state)},
          {"error", fault ? Json(*fault + ' ' + what_next(referee.machine(), state)) : Json()},
          {"position", state.position.to_string()},
          {"black", name_of(state.black)},
          {"next", next}};
}

class RefereeCommand : public Command {
  void declare(Options& options) override {
    options.rule(rule_);
    options.arguments("TRANSCRIPT", words_,
                      "Steps, or a file that holds them. Without it, standard input is read, or "
                      "played step by step if it is a terminal",
                      Options::Need::optional);
    options.symmetry(sameness_, "shape");
    options.encoding(encoding_);
    options.board(board_);
    options.example("jouseki referee rule-14 'h8 h9 i9 keep i8 declare 2 swap offer g7 g9'");
  }

  Exit run() override {
    Referee referee(protocol::Machine(Rule::parse(rule_, board_), sameness_));
    std::optional<std::string> fault;
    if (words_.empty() && ::isatty(STDIN_FILENO) != 0) {
      // Output that goes to a file gets the result alone.
      hold_dialogue(referee, json_ || ::isatty(STDOUT_FILENO) == 0 ? stderr : stdout);
    } else {
      const Transcript transcript = read_transcript(words_, board_, encoding_);
      for (const std::string& line : transcript.heading) {
        fmt::print(stderr, "Skipped the heading {}.\n", quote(line));
      }
      fault = play_all(referee, transcript);
    }
    if (json_) {
      print_json(to_json(referee, fault));
    } else {
      const bool empty = referee.transcript().empty();
      const char* verdict = empty ? "The transcript has no step." : "Every step is legal.";
      fmt::print("{}\n{}", wrap(fault.value_or(verdict)), situation(referee));
    }
    return fault ? Exit::failed : Exit::done;
  }

  std::string rule_;
  std::vector<std::string> words_;
  Sameness sameness_ = Sameness::shape;
  std::string encoding_;
  Board board_;
};

}  // namespace

std::unique_ptr<Command> make_referee() { return std::make_unique<RefereeCommand>(); }

}  // namespace jouseki::cli
