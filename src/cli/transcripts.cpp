#include "cli/transcripts.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

#include "base/text.h"
#include "cli/hints.h"
#include "import/reading.h"
#include "import/transcript_file.h"
#include "io/input_file.h"
#include "jouseki/error.h"
#include "protocol/plain_text.h"
#include "protocol/wording.h"

namespace jouseki::cli {
namespace {

using importing::Format;
using protocol::StepOptions;
using protocol::Transcript;

bool is_a_path(const std::string& path) {
  std::error_code too_long;
  return path == "-" || std::filesystem::exists(path, too_long);
}

bool may_be_a_path(const std::string& text) {
  return is_a_path(text) || (text.find(' ') == text.npos && text.find_first_of("/.") != text.npos);
}

bool is_steps(const std::string& word, Board board) {
  protocol::WrittenGame game;
  return !protocol::read_steps(protocol::in_ascii(word), {board}, game) && !game.moves.empty();
}

// Nothing if the words name files. Steps come before a file of the same name, so that a command
// means the same in any folder, and a slash makes a path of a name such as g1.
std::optional<Transcript> typed_transcript(const std::vector<std::string>& words,
                                           const StepOptions& options) {
  const bool alone = words.size() == 1;
  const bool files = may_be_a_path(words[0]) &&
                     (alone || is_a_path(words[0]) || !is_steps(words[0], options.board));
  if (files && words[0].find('/') != std::string::npos) return {};
  try {
    Transcript typed =
        protocol::parse_transcript(fmt::format("{}", fmt::join(words, " ")), options);
    if (!files || !typed.steps.empty()) return typed;
  } catch (const InputError&) {
    const bool mistyped =
        is_steps(words[0], options.board) && !std::ranges::all_of(words, is_a_path);
    if (!files || (!alone && mistyped)) throw;
  }
  return {};
}

// Nothing for a file that may be meant as a transcript.
std::optional<Format> format_of_games(io::InputFile& input) {
  try {
    const Format format = importing::tell_format(input);
    if (format != Format::list && format != Format::pos && format != Format::csv) return format;
  } catch (const TypedError<importing::Remedy>&) {
    // The file is not text, which its reader says in its own words.
  }
  return {};
}

Transcript read_transcript(const std::vector<std::string>& words, const StepOptions& options,
                           const std::string& encoding) {
  if (auto typed = typed_transcript(words, options)) return *typed;
  if (words.size() > 1)
    throw InputError("a transcript is one opening; give its steps, or one file");
  io::InputFile input(words[0], encoding);
  const std::optional<Format> format = format_of_games(input);
  try {
    return importing::peek_transcript(input, options);
  } catch (const InputError&) {
    if (!format) throw;
    throw InputError(fmt::format(
        "{} is no transcript, but has the format '{}'; 'jouseki advise' reviews recorded games",
        input.name(), name_of(*format)));
  }
}

std::vector<std::string> or_standard_input(const std::vector<std::string>& words) {
  return words.empty() ? std::vector<std::string>{"-"} : words;
}

}  // namespace

std::optional<std::string> play_transcript(protocol::Referee& referee,
                                           const std::vector<std::string>& words,
                                           const std::string& encoding) {
  const Rule& rule = referee.machine().rule();
  const Board board = rule.board();
  StepOptions options = importing::options_for(rule, encoding, {}).for_steps();
  options.use = StepOptions::Use::transcript;
  const Transcript transcript = read_transcript(or_standard_input(words), options, encoding);
  for (const Transcript::Heading& heading : transcript.heading) {
    fmt::print(stderr, "Skipped the heading {}.\n", quote(heading.text));
  }
  int number = 0;
  for (const protocol::Step& step : transcript.steps) {
    ++number;
    if (const auto objection = referee.play(step)) {
      return illegal_step(number, step, with_hint(*objection), board);
    }
  }
  return {};
}

std::vector<importing::RecordedGame> read_recorded_games(const std::vector<std::string>& words,
                                                         const importing::ReadOptions& options) {
  const std::vector<std::string> given = or_standard_input(words);
  StepOptions steps = options.for_steps();
  steps.use = StepOptions::Use::record;
  const std::optional<Transcript> typed = typed_transcript(given, steps);
  if (!typed) return importing::read_recorded_games(given, options, warn);
  for (const Transcript::Heading& heading : typed->heading) {
    warn({"skipped the heading " + quote(heading.text)});
  }
  if (options.player != nullptr) options.player->found();  // It throws, as steps name nobody.
  return {{typed->game.record(options.board, options.max_stones + 1)}};
}

}  // namespace jouseki::cli
