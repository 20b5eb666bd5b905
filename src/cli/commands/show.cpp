#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/units.h"
#include "board/diagram.h"
#include "board/key.h"
#include "cli/command.h"
#include "cli/outputs.h"
#include "jouseki/rows.h"
#include "report/json.h"
#include "rules/belonging.h"
#include "rules/names.h"
#include "select/source.h"

namespace jouseki::cli {
namespace {

// The symmetries other than the identity that leave each colour's stones where they are.
std::vector<std::string_view> symmetries_of(const Position& position) {
  constexpr std::array<std::string_view, kSymmetries> kNames = {
      "identity",  "rising diagonal",  "quarter turn",       "horizontal axis",
      "half turn", "falling diagonal", "three-quarter turn", "vertical axis"};
  const auto images = pack_images(stones_of(position), position.size());
  std::vector<std::string_view> names;
  for (Symmetry g = 1; g < kSymmetries; ++g) {
    if (images[g] == images[0]) names.push_back(kNames[g]);
  }
  return names;
}

struct Facts {
  Facts(const Position& shown, const std::optional<select::Source>& source) : position(shown) {
    const Board board = position.board();
    // Outside a rule, every order of the moves is legal.
    Ending ending(std::vector(position.size(), board.size()), board);
    if (source) rule = source->rule();
    if (rule && rule->contains(position)) {
      ending = *rule->ending(position.size());
      stored = ending.in_move_order(position.canonical());
      row = Rows(ending).row_of(position);
    }
    const rules::OpeningSet set = rules::openings_of(ending, position);
    for (const Opening& opening : openings()) {
      if (set[opening.index()]) belongs_to.push_back(opening);
    }
  }

  Position position;
  std::vector<Opening> belongs_to;
  std::optional<Rule> rule;
  std::optional<Position> stored;  // if it is one of the rule's variants
  std::optional<std::uint64_t> row;
};

Json to_json(const Facts& facts) {
  Json codes = Json::array();
  for (const Opening& opening : facts.belongs_to) codes.push_back(opening.code);
  return {{"canonical", facts.position.canonical().to_string()},
          {"openings", codes},
          {"symmetries", symmetries_of(facts.position)},
          {"in_rule", facts.rule ? Json(facts.stored.has_value()) : Json()},
          {"row", facts.row ? Json(*facts.row) : Json()}};
}

std::string standing(const Rule& rule, const Facts& facts) {
  const int moves = facts.position.size();
  const Ending* ending = rule.ending(moves);
  if (ending == nullptr) return "no: the rule does not end after " + counted(moves, "move");
  if (!facts.stored) return "no: no order of these moves fits the squares " + ending->to_string();
  return fmt::format("yes: row {} of {}, stored as {}", with_commas(*facts.row),
                     ending->to_string(), facts.stored->to_string());
}

void print(const Facts& facts, const std::string& typed_rule) {
  const auto line = [](std::string_view label, const auto& parts) {
    fmt::print("{:<11}{}{}\n", label, fmt::join(parts, ", "), parts.empty() ? "none" : "");
  };
  std::vector<std::string> names;
  names.reserve(facts.belongs_to.size());
  for (const Opening& opening : facts.belongs_to) {
    names.push_back(fmt::format("{} {} {}", opening.code, opening.name, opening.kanji));
  }
  fmt::print("{}\n", Diagram{.position = facts.position}.to_text());
  line("moves", std::array{facts.position.to_string()});
  line("canonical", std::array{facts.position.canonical().to_string()});
  line("openings", names);
  line("symmetry", symmetries_of(facts.position));
  if (!facts.rule) return;
  line("rule", std::array{rules::with_title(typed_rule, *facts.rule)});
  line("variant", std::array{standing(*facts.rule, facts)});
}

class Show : public Command {
  void declare(Options& options) override {
    options.arguments("POSITION", moves_, "Moves such as h8 h9 j10, or H8H9J10");
    options.option("--rule", "RULE|RUN", rule_, "Say whether it is a variant, and in which row");
    options.option("--svg", "FILE", svg_, "Also draw it in this file, or - to print only that");
    options.option("--board", "N", board_, "The board's size, 5 to 15 (15)");
    options.example("jouseki show h8 i9 j10 g9 j8 --rule rule-4");
  }

  Exit run() override {
    Outputs outputs(json_);
    io::OutputFile* svg = outputs.add("--svg", svg_);
    std::optional<select::Source> source;
    if (rule_) source = select::Source::open(*rule_, board_);
    if (source) {
      for (const auto& input : source->files()) outputs.check_spares(input);
    }
    const Board board = source ? source->rule().board() : board_.value_or(Board());
    const Position position = Position::parse(fmt::to_string(fmt::join(moves_, " ")), board);
    if (position.size() == 0) throw InputError("the position is empty; give moves such as h8 h9");

    const Facts facts(position, source);
    if (svg != nullptr) svg->write_whole(Diagram{.position = position}.to_svg_file());
    if (json_) print_json(to_json(facts));
    if (!outputs.take_standard_output()) print(facts, rule_.value_or(""));
    return Exit::done;
  }

  std::vector<std::string> moves_;
  std::optional<std::string> rule_;
  std::optional<std::string> svg_;
  std::optional<Board> board_;
};

}  // namespace

std::unique_ptr<Command> make_show() { return std::make_unique<Show>(); }

}  // namespace jouseki::cli
