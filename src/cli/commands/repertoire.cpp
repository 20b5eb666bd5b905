#include "game/repertoire.h"

#include <fmt/format.h>

#include "base/text.h"
#include "base/units.h"
#include "cli/missing_scores.h"
#include "cli/options/game_options.h"
#include "cli/outputs.h"
#include "export/export.h"
#include "game/notes.h"
#include "jouseki/count.h"
#include "report/table.h"
#include "report/wrap.h"
#include "rules/belonging.h"
#include "rules/names.h"

namespace jouseki::cli {
namespace {

using protocol::Player;

// Those that its lines start with: a few by name, and otherwise how many.
std::string openings_of(const game::Repertoire& repertoire) {
  rules::OpeningSet met;
  for (const game::Lesson& lesson : repertoire.lessons) {
    if (const Opening* opening = opening_of(lesson.line)) met.set(opening->index());
  }
  constexpr std::size_t kMaxNames = 3;
  if (met.none() || met.count() > kMaxNames) return fmt::format("{} of {}", met.count(), kOpenings);
  std::string names;
  for (const Opening& opening : openings()) {
    if (met[opening.index()])
      names += fmt::format("{}{} {}", names.empty() ? "" : ", ", opening.code, opening.name);
  }
  return names;
}

class RepertoireCommand : public Command {
  void declare(Options& options) override {
    options.rule(rule_);
    game_.declare(options);
    options.custom(
        "--seat", "first|second", [this](const std::string& text) { read_seat(text); },
        "The player who starts the opening, or the other (both)");
    options.refuse_repeats({"--seat"});
    options.obvious(obvious_);
    options.option("-o,--output", "FILE", file_,
                   "Write the variants; in SGF and RenLib, with each decision as a comment");
    options.option("--format", "F", format_,
                   "hdf5, csv, pos, offset, sgf or lib (from FILE's extension)");
    options.example(
        "jouseki repertoire taraguchi-10 --ratings docs/examples/scores.h5 -o mine.sgf");
  }

  void read_seat(const std::string& text) {
    seats_ = {Player::first, Player::second};
    if (fold(text) == "both") return;
    std::erase_if(seats_, [&](Player seat) { return name_of(seat) != fold(text); });
    if (seats_.empty()) throw InputError(quote(text) + " is neither first nor second");
  }

  Exit run() override {
    const Rule rule = Rule::parse(rule_, game_.board);
    game_.require_ratings(name());
    check_obvious(obvious_, game_.margin);
    if (format_ && !file_) throw InputError("--format needs -o FILE");
    Outputs outputs(json_);
    io::OutputFile* file = outputs.add("-o", file_);
    for (const auto& input : game_.sources.files()) outputs.check_spares(input);
    if (file != nullptr) exporting::choose_format(*file, format_);

    const scores::Table scores = game_.read_scores({&rule, 1});
    const game::Game game(rule, game_.symmetry, scores);
    const game::Repertoires found =
        with_scoring_hint(game_.sources, game_.margin, [&] { return find(game); });
    const std::string written = file != nullptr ? write(game, found, *file) : "";
    if (json_) {
      print_json(to_json(rule, found, scores.origin()));
    } else {
      fmt::print(outputs.for_text(), "{}{}\n{}", to_text(rule, found), scores.origin().summary(),
                 written);
    }
    return Exit::done;
  }

  game::Repertoires find(const game::Game& game) const {
    const game::Preparation nothing{game_.margin, obvious_};
    if (seats_.size() == 2) return game::find_repertoires(game, nothing);
    game::Repertoires found;
    found[static_cast<int>(seats_[0])] = game::find_repertoire(game, seats_[0], nothing);
    return found;
  }

  // Returns a line that says so.
  std::string write(const game::Game& game, const game::Repertoires& found,
                    io::OutputFile& file) const {
    if (!found[0] && !found[1]) {
      throw InputError(
          fmt::format("the {} player has no repertoire to write, as the other can force a win with "
                      "a margin of {}",
                      name_of(seats_[0]), game_.margin));
    }
    const exporting::Format format = exporting::choose_format(file, format_);
    const game::Notes notes =
        is_tree(format) ? notes_on_strategies(found, game_.margin) : game::Notes();
    const auto lines = game::lines_of(found);
    const std::string description = fmt::format(
        "a repertoire for {} by {}, with a margin of {} and {} symmetry{}",
        found[0] && found[1] ? "both seats"
                             : fmt::format("the {} player", found[0] ? "first" : "second"),
        game_.sources.name(), game_.margin, name_of(game_.symmetry),
        obvious_ ? fmt::format(", without the scores that are {} or more from zero", *obvious_)
                 : "");
    const std::uint64_t variants =
        exporting::export_keys(game.rule(),
                               {variants_of(found), description, &game.scores(),
                                [&](Key key) { return lines.at(key); }, notes},
                               file, format);
    return fmt::format("Wrote {} to {}.\n", counted(variants, "variant"),
                       printable(file.name().string()));
  }

  Json to_json(const Rule& rule, const game::Repertoires& found,
               const scores::Origin& scores) const {
    Json json = {{"rule", rule.to_string()}};
    json.update(game_.terms_as_json(scores));
    for (const Player seat : {Player::first, Player::second}) {
      const auto& repertoire = found[static_cast<int>(seat)];
      json[std::string(name_of(seat))] = repertoire ? Json(repertoire->variants.size()) : Json();
    }
    json["variants"] = found[0] || found[1] ? Json(variants_of(found).size()) : Json();
    return json;
  }

  std::string to_text(const Rule& rule, const game::Repertoires& found) const {
    Table table({{"seat", Table::Align::left}, {"to learn"}, {"openings", Table::Align::left}});
    std::string notes;
    for (const Player seat : seats_) {
      if (const auto& repertoire = found[static_cast<int>(seat)]) {
        table.add({std::string(name_of(seat)), with_commas(repertoire->variants.size()),
                   openings_of(*repertoire)});
      } else {
        table.add({std::string(name_of(seat)), "-", "-"});
        notes += fmt::format("The {} player has no repertoire, as the other can force a win. ",
                             name_of(seat));
      }
    }
    if (found[0] && found[1]) table.add({"both", with_commas(variants_of(found).size()), ""});
    notes += "These are enough never to lose the opening, and fewer may be. ";
    if (obvious_)
      notes +=
          fmt::format("Scores {} or more from zero are taken as known. ", with_commas(*obvious_));
    return fmt::format("{} has {}.\n\n{}\n{}", rules::with_title(rule_, rule),
                       counted(count_variants(rule), "variant"), table.to_string(),
                       wrap(notes + game_.terms()));
  }

  std::string rule_;
  GameOptions game_;
  std::vector<Player> seats_ = {Player::first, Player::second};
  std::optional<int> obvious_;
  std::optional<std::string> file_;
  std::optional<std::string> format_;
};

}  // namespace

std::unique_ptr<Command> make_repertoire() { return std::make_unique<RepertoireCommand>(); }

}  // namespace jouseki::cli
