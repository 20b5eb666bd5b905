#include "cli/missing_scores.h"

#include <fmt/format.h>

#include <vector>

#include "base/folder.h"
#include "base/text.h"
#include "jouseki/count.h"

namespace jouseki::cli {
namespace {

std::string as_arguments(const Rule& rule) {
  const Board board = rule.board();
  return shell_word(rule.to_string()) +
         (board == Board() ? "" : fmt::format(" --board {}", board.size()));
}

// "scores" may well hold the ratings that fell short, and `rate` refuses another rule's folder.
std::string unused_folder(int to_skip) {
  std::string folder = "scores";
  for (int n = 2; is_there(folder) || to_skip-- > 0; ++n) folder = fmt::format("scores-{}", n);
  return folder;
}

}  // namespace

std::string RateCommand::command() const {
  const auto& [rule, files, after, moves] = missing;
  std::vector<std::string> words;
  const auto add = [&](const char* option, std::string_view value) {
    words.insert(words.end(), {option, std::string(value)});
  };
  if (after.size() > 0) add("--after", after.to_string());
  if (moves) add("--moves", std::to_string(*moves));
  if (!files.empty()) {
    words.emplace_back("--unscored");
    for (const std::string& file : files) add("--ratings", file);
    if (margin != scores::kDefaultMargin) add("--margin", std::to_string(margin));
    if (score_files.format) add("--input-format", name_of(*score_files.format));
    if (!score_files.encoding.empty()) add("--encoding", score_files.encoding);
  }
  if (score_files.ruleset) add("--game", name_of(*score_files.ruleset));
  add("--out", unused_folder(folders_taken));
  return fmt::format("jouseki rate {} --engine ENGINE {}", as_arguments(rule), shell_line(words));
}

bool RateCommand::is_practical() const {
  constexpr double kMostLines = 1e8;
  constexpr std::uint64_t kMostVariants = 20'000'000;
  const std::vector<int>& squares = missing.rule.squares();
  double lines = 1;
  for (int move = missing.after.size(); move < missing.moves.value_or(missing.rule.moves());
       ++move) {
    lines *= squares[move] * squares[move];
  }
  return lines <= kMostLines || count_variants(missing.rule) <= kMostVariants;
}

std::string RateCommand::instructions() const {
  return fmt::format("Score just those with an engine, and then add --ratings {}:\n  {}",
                     unused_folder(folders_taken), command());
}

std::string RateCommand::instructions_with_engine() const {
  const char* on_demand = "Add --engine ENGINE to ask for just the scores that matter.";
  if (!is_practical()) return on_demand;
  return fmt::format("{}\nOr score all that are missing, and then add --ratings {}:\n  {}",
                     on_demand, unused_folder(folders_taken), command());
}

}  // namespace jouseki::cli
