#include <algorithm>

#include "ability/knowledge.h"
#include "base/text.h"
#include "base/units.h"
#include "cli/game_command.h"
#include "cli/hints.h"
#include "cli/outputs.h"
#include "export/export.h"
#include "game/asking/strategies.h"
#include "game/repertoire/guide.h"
#include "import/reading.h"
#include "report/game/course.h"
#include "report/game/repertoires.h"
#include "web/page.h"

namespace jouseki::cli {
namespace {

using protocol::Player;

class RepertoireCommand : public GameCommand {
  bool collective() const override { return false; }

  void declare(Options& options) override {
    options.rule(rule_);
    declare_game(options, "Avoid what may be lost if scores are off by E");
    declare_threads(options, "The number of engines (one for each core)");
    options.custom(
        "--seat", "first|second", [this](const std::string& text) { read_seat(text); },
        "The player who starts the opening, or the other (both)");
    options.custom(
        "--slack", "N", [this](const std::string& text) { slack_ = read_distance(text); },
        fmt::format("The points of an even game that a step may give up for less to learn ({})",
                    game::kDefaultSlack));
    options.flag("--smallest", smallest_, "Take any step that does not lose, to learn the least");
    options.custom(
        "--opening", "NAME", [this](const std::string& text) { opening_ = &find_opening(text); },
        "Play this opening where you can, such as D4, Kagetsu or 花月");
    options.repeated("--prefer", "FILE", preferred_files_,
                     "Keep to the variants that these files hold, where they are good enough");
    options.refuse_repeats({"--seat", "--opening"});
    options.obvious(obvious_);
    options.option(
        "-o,--output", "FILE", file_,
        "Write the variants; in SGF and RenLib as a tree to study, in HTML as a trainer");
    options.option("--format", "F", format_,
                   "html, hdf5, csv, pos, offset, sgf or lib (from FILE's extension)");
    options.example(
        "jouseki repertoire taraguchi-10 --ratings docs/examples/scores.h5 -o mine.sgf");
  }

  void read_seat(const std::string& text) {
    seats_ = {Player::first, Player::second};
    if (fold(text) == "both") return;
    std::erase_if(seats_, [&](Player seat) { return name_of(seat) != fold(text); });
    if (seats_.empty()) throw InputError(quote(text) + " is neither first nor second");
  }

  Exit answer() override {
    const Rule rule = Rule::parse(rule_, game_.board);
    check_options(rule);
    Outputs outputs(json_);
    io::OutputFile* file = outputs.add("-o", file_);
    for (const auto& input : game_.score_files.files()) outputs.check_spares(input);
    if (file != nullptr && !is_trainer(*file)) exporting::choose_format(*file, format_, "html");
    game::Style style{smallest_ ? game::Aim::smallest : game::Aim::play_well,
                      slack_.value_or(game::kDefaultSlack), opening_};
    ability::Knowledge preferred(rule);
    if (!preferred_files_.empty()) {
      read_preferred(rule, outputs, preferred);
      style.preferred = [&](Key variant) { return preferred.knows(variant); };
    }

    const bool is_settled = gather_scores({&rule, 1}, [&](const game::Supply& supply) {
      game::ask_for_repertoires(rule, game_.symmetry, seats_, {supply.trust, obvious_}, style,
                                supply);
    });
    report::RepertoireTable table{
        rule, terms(), seats_, obvious_, has_engine() || error_ == 0 ? std::nullopt : error_,
        style};
    std::string written;
    if (is_settled) {
      const game::Game game(rule, game_.symmetry, scores_);
      find(game, table);
      if (file != nullptr) written = write(game, table, *file);
    }
    if (json_) print_json(table.to_json());
    if (!json_) fmt::print(outputs.for_text(), "{}{}", table.to_text(rule_), written);
    return is_settled ? Exit::done : Exit::stopped;
  }

  void check_options(const Rule& rule) const {
    require_scores();
    check_obvious(obvious_, game_.margin);
    if (format_ && !file_) throw InputError("--format needs -o FILE");
    if (smallest_ && slack_) {
      throw InputError("--smallest takes any step that does not lose, so it takes no --slack");
    }
    check_one_standard_input({preferred_files_, game_.score_files.paths});
    if (opening_ == nullptr) return;
    const game::Tree tree(rule, game_.symmetry);
    const auto has_say = [&](Player seat) {
      return game::Steering(tree, seat, *opening_).chance(tree.root()) > 0;
    };
    if (std::ranges::none_of(game::kBothSeats, has_say)) {
      throw InputError(
          fmt::format("nobody can play {} under {}", opening_->title(), rule.to_string()));
    }
    if (std::ranges::none_of(seats_, has_say)) {
      refuse_opening(report::describe_steering(seats_[0], *opening_, game::Steered::has_no_say));
    }
  }

  [[noreturn]] static void refuse_opening(const std::string& why) {
    throw InputError("--opening cannot be followed. " + why);
  }

  void read_preferred(const Rule& rule, const Outputs& outputs, ability::Knowledge& known) const {
    const auto readings = importing::read_files(
        preferred_files_, importing::options_for(rule, game_.score_files.encoding, std::nullopt),
        [&](const Stones& stones, int size) { known.add(stones, size); });
    importing::report_readings(readings, rule.endings().front().moves(), warn);
    for (const importing::Reading& reading : readings) {
      if (!reading.format.empty()) outputs.check_spares(reading.path);
    }
    bool has_variant = false;
    known.positions().for_each(
        [&](Key key) { has_variant = has_variant || rule.ending(stones_in(key)) != nullptr; });
    if (has_variant) return;
    throw InputError(fmt::format(
        "the files of --prefer hold no variant of {}; to steer to an opening, use --opening NAME",
        rule.to_string()));
  }

  void find(const game::Game& game, report::RepertoireTable& table) const {
    table.found = with_advice_to_score([&] {
      return game::find_repertoires(game, {trust_, obvious_}, table.style, seats_);
    });
    const bool is_unsure = !smallest_ && (game.unscored() > 0 || trust_.error > 0);
    table.lacks_scores = game.unscored() > 0;
    bool is_steered = false;
    for (const auto& repertoire : table.found) {
      if (!repertoire) continue;
      is_steered = is_steered || (repertoire->steered && succeeds(*repertoire->steered));
      if (is_unsure && !unsettled_wins(game, trust_, repertoire->strategy).empty())
        table.may_miss_wins = true;
    }
    if (opening_ == nullptr || is_steered) return;
    refuse_opening(table.found[0] || table.found[1]
                       ? table.about_opening()
                       : fmt::format("The {} player has no repertoire, as {}.", name_of(seats_[0]),
                                     table.why_none()));
  }

  bool is_trainer(const io::OutputFile& file) const {
    const std::string format = exporting::format_asked_for(file, format_);
    return format == "html" || format == "htm";
  }

  // Each of these two returns a line that says so.
  std::string write_trainer(const game::Game& game, const report::RepertoireTable& table,
                            io::OutputFile& file) const {
    const std::string title = report::short_name(rule_, table.rule);
    const std::string about =
        fmt::format("This is {}.\n{}", printable(table.description(name_of_scores())),
                    table.terms.last_lines());
    const report::Json course =
        report::course_json(game, trust_, table.style, table.found, title, about);
    file.write_whole(web::trainer_page(title, report::to_line(course)));
    return fmt::format("Wrote a trainer to {}. Open it in a browser.\n",
                       printable(file.name().string()));
  }

  std::string write(const game::Game& game, const report::RepertoireTable& table,
                    io::OutputFile& file) const {
    const game::Repertoires& found = table.found;
    if (!found[0] && !found[1]) {
      throw InputError(
          fmt::format("the {} player has no repertoire to write, as {} with a margin of {}",
                      name_of(seats_[0]), table.why_none(), game_.margin));
    }
    if (is_trainer(file)) return write_trainer(game, table, file);
    const exporting::Format format = exporting::choose_format(file, format_);
    const std::string description = table.description(name_of_scores());
    const std::vector<Key> variants = variants_of(found);
    if (is_tree(format)) {
      Guide guide = guide_to(
          found, game, trust_,
          format == exporting::Format::sgf ? game::Layout::chapters : game::Layout::one_tree);
      guide.tree.insert(guide.tree.begin(), {Position(table.rule.board()),
                                             fmt::format("This is {}.", printable(description))});
      exporting::export_guide(table.rule, guide, scores_.origin(), file, format);
    } else {
      const auto lines = game::lines_of(found);
      exporting::export_keys(
          table.rule, {variants, description, &scores_, [&](Key key) { return lines.at(key); }},
          file, format);
    }
    return fmt::format("Wrote {} to {}.\n", counted(variants.size(), "variant"),
                       printable(file.name().string()));
  }

  std::string rule_;
  std::vector<Player> seats_ = {Player::first, Player::second};
  std::optional<int> slack_;
  bool smallest_ = false;
  const Opening* opening_ = nullptr;
  std::vector<std::string> preferred_files_;
  std::optional<int> obvious_;
  std::optional<std::string> file_;
  std::optional<std::string> format_;
};

}  // namespace

std::unique_ptr<Command> make_repertoire() { return std::make_unique<RepertoireCommand>(); }

}  // namespace jouseki::cli
