#include "report/game/repertoires.h"

#include <fmt/format.h>

#include "base/units.h"
#include "jouseki/count.h"
#include "report/table.h"
#include "report/wrap.h"
#include "rules/belonging.h"
#include "rules/names.h"

namespace jouseki::report {
namespace {

using protocol::Player;

// The openings that its lines start with. A few are named, and more are only counted.
std::string openings_met(const game::Repertoire& repertoire) {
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

}  // namespace

Json RepertoireTable::to_json() const {
  Json json = {{"rule", rule.to_string()}};
  json.update(terms.to_json());
  for (const Player seat : {Player::first, Player::second}) {
    const auto& repertoire = found[static_cast<int>(seat)];
    json[std::string(name_of(seat))] = repertoire ? Json(repertoire->variants.size()) : Json();
  }
  json["variants"] = found[0] || found[1] ? Json(variants_of(found).size()) : Json();
  return json;
}

std::string RepertoireTable::to_text(const std::string& typed_rule) const {
  Table table({{"seat", Table::Align::left}, {"to learn"}, {"openings", Table::Align::left}});
  std::string notes;
  for (const Player seat : seats) {
    if (const auto& repertoire = found[static_cast<int>(seat)]) {
      table.add({std::string(name_of(seat)), with_commas(repertoire->variants.size()),
                 openings_met(*repertoire)});
    } else {
      table.add({std::string(name_of(seat)), "-", "-"});
      notes += fmt::format("The {} player has no repertoire, as {}. ", name_of(seat), why_none());
    }
  }
  if (found[0] && found[1]) table.add({"both", with_commas(variants_of(found).size()), ""});
  notes += "These are enough never to lose the opening, and fewer may be. ";
  if (obvious) {
    notes += fmt::format("Scores {} or more from zero are taken as known. ", with_commas(*obvious));
  }
  return fmt::format("{} has {}.\n\n{}\n{}{}", rules::with_title(typed_rule, rule),
                     counted(count_variants(rule), "variant"), table.to_string(),
                     wrap(notes + terms.sentence()), terms.last_lines());
}

std::string RepertoireTable::why_none() const {
  if (!error) return "the other can force a win";
  return fmt::format("the other may force a win if scores are off by {}", with_commas(*error));
}

std::string RepertoireTable::description(const std::string& score_files) const {
  return fmt::format(
      "a repertoire for {} by {}, with a margin of {} and {} symmetry{}",
      found[0] && found[1] ? "both seats"
                           : fmt::format("the {} player", found[0] ? "first" : "second"),
      score_files, terms.margin, name_of(terms.symmetry),
      obvious ? fmt::format(", without the scores that are {} or more from zero", *obvious) : "");
}

}  // namespace jouseki::report
