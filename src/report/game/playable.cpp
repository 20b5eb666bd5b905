#include "report/game/playable.h"

#include <fmt/format.h>

#include "base/units.h"
#include "jouseki/count.h"
#include "protocol/transcript.h"
#include "report/table.h"

namespace jouseki::report {
namespace {

std::string_view winner_of(const game::SolvedOpening& solved) {
  return solved.winner ? name_of(*solved.winner) : "none";
}

Json json_of(const PlayableTable::Row& row) {
  const auto& [name, rule, unscored, solved, bounds] = row;
  Json codes = Json::array();
  for (const Opening& opening : openings()) {
    if (solved && solved->play.openings()[opening.index()]) codes.push_back(opening.code);
  }
  Json json = {{"rule", rule.to_string()},
               {"variants", count_variants(rule)},
               {"even", solved ? Json(solved->even) : Json()},
               {"playable", solved ? Json(solved->play.variants().size()) : Json()},
               {"winner", solved ? Json(winner_of(*solved)) : Json()},
               {"openings", solved ? codes : Json()}};
  if (solved && solved->winner) json["line"] = to_string(solved->winning_line, rule.board());
  if (bounds) {
    json.update({{"certain", bounds->certain.size()},
                 {"possible", bounds->possible.size()},
                 {"doubtful", bounds->doubtful.size()},
                 {"unscored", unscored}});
  }
  return json;
}

std::vector<std::string> cells_of(const PlayableTable::Row& row) {
  const auto& [name, rule, unscored, solved, bounds] = row;
  std::vector<std::string> cells = {name, with_commas(count_variants(rule))};
  if (solved) {
    cells.insert(cells.end(),
                 {with_commas(solved->even), with_commas(solved->play.variants().size()),
                  std::string(winner_of(*solved)),
                  fmt::format("{} of {}", solved->play.openings().count(), kOpenings)});
  } else {
    cells.insert(cells.end(), 4, "?");
  }
  if (bounds) {
    for (const auto* keys : {&bounds->certain, &bounds->possible, &bounds->doubtful}) {
      cells.push_back(with_commas(keys->size()));
    }
  }
  return cells;
}

}  // namespace

Json PlayableTable::to_json() const {
  Json json = terms.to_json();
  if (error) json["error"] = *error;
  for (const Row& row : rows) json["rules"].push_back(json_of(row));
  return json;
}

std::string PlayableTable::to_text(std::string_view how_to_bound) const {
  constexpr auto kLeft = Table::Align::left;
  std::vector<Table::Column> columns = {{"rule", kLeft}, {"variants"},          {"even"},
                                        {"playable"},    {"forced win", kLeft}, {"openings"}};
  if (error) columns.insert(columns.end(), {{"certain"}, {"possible"}, {"doubtful"}});
  Table table(columns);
  std::string notes;
  for (const Row& row : rows) {
    table.add(cells_of(row));
    if (const auto& solved = row.solved; solved && solved->winner) {
      notes += fmt::format("Under {}, the {} player wins as in: {}\n", row.name, winner_of(*solved),
                           to_string(solved->winning_line, row.rule.board()));
    }
    if (row.unscored == 0) continue;
    notes += fmt::format("{} has {} with no score, which may have any verdict.\n", row.name,
                         counted(row.unscored, "variant"));
  }
  const bool by_board = terms.symmetry == protocol::OfferSymmetry::board;
  notes += terms.sentence(by_board ? " (tournaments use shape)" : "") + '\n';
  notes += error ? fmt::format(
                       "If no score is off by more than {}, the playable variants are between the "
                       "certain and the possible.\n",
                       with_commas(*error))
                 : fmt::format("The answer is only as good as the scores; {} gives bounds.\n",
                               how_to_bound);
  return table.to_string() + "\n" + notes + terms.scores.summary() + "\n";
}

}  // namespace jouseki::report
