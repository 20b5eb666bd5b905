#include "report/game/playable.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/units.h"
#include "jouseki/count.h"
#include "protocol/transcript.h"
#include "report/table.h"
#include "report/wrap.h"

namespace jouseki::report {
namespace {

using game::Findings;
constexpr auto kLeftAligned = Table::Align::left;

template <class T>
Json or_null(const std::optional<T>& figure) {
  return figure ? Json(*figure) : Json();
}

Json openings_json(const Findings& found) {
  const auto met = found.openings();
  if (!met) return {};
  Json codes = Json::array();
  for (const Opening& opening : openings()) {
    if ((*met)[opening.index()]) codes.push_back(opening.code);
  }
  return codes;
}

Json depths_json(const Findings& found) {
  Json depths = Json::array();
  for (const std::optional<game::Depth>& depth : found.depths) {
    Json entry = {{"moves", depths.size() + 1}, {"positions", nullptr}, {"by_gap", nullptr}};
    if (depth) {
      entry["positions"] = depth->positions;
      entry["by_gap"] = Json::array();
      for (const auto& [gap, positions] : depth->by_gap) {
        entry["by_gap"].push_back({{"gap", gap}, {"positions", positions}});
      }
    }
    depths.push_back(entry);
  }
  return depths;
}

Json json_of(const ComparedRule& row) {
  const auto& [name, found, efforts, survey] = row;
  Json json = {{"rule", found.rule.to_string()},         {"name", name},
               {"variants", count_variants(found.rule)}, {"even", or_null(found.even)},
               {"playable", or_null(found.playable())},  {"winner", or_null(name_of_winner(found))},
               {"points", points_json(found.points)},    {"openings", openings_json(found)},
               {"depths", depths_json(found)},           {"unscored", found.unscored}};
  if (found.solved.winner()) json["line"] = to_string(found.winning_line, found.rule.board());
  if (const auto& bounds = found.bounds) {
    json.update({{"certain", bounds->certain.size()},
                 {"possible", bounds->is_listed ? Json(bounds->possible.size()) : Json()},
                 {"doubtful", bounds->is_listed ? Json(bounds->doubtful.size()) : Json()}});
  }
  return json;
}

std::string table_of_rules(const std::vector<ComparedRule>& rows) {
  std::vector<Table::Column> columns = {
      {"rule", kLeftAligned},       {"variants"}, {"even"},    {"playable"},
      {"forced win", kLeftAligned}, {"points"},   {"openings"}};
  if (rows.front().found.bounds)
    columns.insert(columns.end(), {{"certain"}, {"possible"}, {"doubtful"}});
  Table table(columns);
  for (const auto& [name, found, efforts, survey] : rows) {
    const auto met = found.openings();
    std::vector<std::string> cells = {name,
                                      with_commas(count_variants(found.rule)),
                                      or_unknown(found.even),
                                      or_unknown(found.playable()),
                                      name_of_winner(found).value_or("?"),
                                      points_text(found.points),
                                      met ? fmt::format("{} of {}", met->count(), kOpenings) : "?"};
    if (const auto& bounds = found.bounds) {
      cells.push_back(with_commas(bounds->certain.size()));
      for (const auto* keys : {&bounds->possible, &bounds->doubtful}) {
        cells.push_back(bounds->is_listed ? with_commas(keys->size()) : "too many");
      }
    }
    table.add(cells);
  }
  return table.to_string();
}

// It has a column for each gap that any position has, and is empty if no depth was asked for.
std::string table_of_depths(const std::vector<ComparedRule>& rows) {
  int widest = 0;
  for (const ComparedRule& row : rows) {
    for (const auto& depth : row.found.depths) {
      if (depth && !depth->by_gap.empty()) widest = std::max(widest, depth->by_gap.rbegin()->first);
    }
  }
  std::vector<Table::Column> columns = {{"rule", kLeftAligned}, {"moves"}, {"positions"}};
  for (int gap = 1; gap <= widest; ++gap)
    columns.push_back({(gap == 1 ? "gap " : "") + std::to_string(gap)});
  Table table(columns);
  for (const auto& [name, found, efforts, survey] : rows) {
    for (std::size_t moves = 1; moves <= found.depths.size(); ++moves) {
      const std::optional<game::Depth>& depth = found.depths[moves - 1];
      std::vector<std::string> cells = {moves == 1 ? name : "", std::to_string(moves),
                                        depth ? with_commas(depth->positions) : "?"};
      for (int gap = 1; gap <= widest; ++gap) {
        cells.push_back(depth && depth->by_gap.contains(gap) ? with_commas(depth->by_gap.at(gap))
                                                             : "");
      }
      table.add(cells);
    }
  }
  return rows.front().found.depths.empty() ? "" : '\n' + table.to_string();
}

std::string notes_on(const ComparedRule& row) {
  const auto& [name, found, efforts, survey] = row;
  if (const auto winner = found.solved.winner()) {
    return fmt::format("Under {}, the {} player wins as in: {}\n", name, name_of(*winner),
                       to_string(found.winning_line, found.rule.board()));
  }
  if (found.is_settled()) return "";
  if (found.unscored == 0)
    return name + " is not settled, as some scores that matter are in doubt.\n";
  return fmt::format("{} has {} with no score, which may have any verdict.\n", name,
                     counted(found.unscored, "variant"));
}

}  // namespace

Json PlayableTable::to_json() const {
  Json json = terms.to_json();
  if (error) json["error"] = *error;
  json["unlike_effort"] = unlike_effort(rows).has_value();
  for (const ComparedRule& row : rows) json["rules"].push_back(json_of(row));
  return json;
}

std::string PlayableTable::to_text(std::string_view how_to_bound) const {
  std::string notes;
  for (const ComparedRule& row : rows) notes += notes_on(row);
  if (const auto warning = unlike_effort(rows)) notes += wrap(*warning);
  const bool by_board = terms.symmetry == protocol::OfferSymmetry::board;
  notes += terms.sentence(by_board ? " (tournaments use shape)" : "") + '\n';
  if (!error) {
    if (!terms.stopped)
      notes += fmt::format("The answer is only as good as the scores; {}.\n", how_to_bound);
  } else if (rows.front().found.bounds && !enough) {
    notes += fmt::format(
        "If no score is off by more than {}, the playable variants are between the certain and the "
        "possible.\n",
        with_commas(*error));
  } else {
    notes +=
        fmt::format("These figures hold if no score{} is off by more than {}.\n",
                    enough ? " from less than " + to_string(*enough) : "", with_commas(*error));
  }
  return table_of_rules(rows) + (shows_depths ? table_of_depths(rows) : "") + '\n' + notes +
         terms.last_lines();
}

}  // namespace jouseki::report
