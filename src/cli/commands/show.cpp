#include <fmt/ranges.h>

#include "board/diagram.h"
#include "cli/command.h"
#include "cli/outputs.h"
#include "report/rules/position.h"
#include "select/source.h"

namespace jouseki::cli {
namespace {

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

    const report::PositionFacts facts(position,
                                      source ? std::optional(source->rule()) : std::nullopt);
    if (svg != nullptr) svg->write_whole(Diagram{.position = position}.to_svg_file());
    if (json_) print_json(facts.to_json());
    if (!outputs.take_standard_output()) fmt::print("{}", facts.to_text(rule_.value_or("")));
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
