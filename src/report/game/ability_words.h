// An assessment in words, the same on a terminal and in a report. Nothing here ends in a newline.
#pragma once

#include <string>
#include <vector>

#include "ability/assessment.h"

namespace jouseki::report {

using ability::Ability, ability::AbilityOptions, ability::Assessment, ability::Branch,
    ability::StudyList;

// A row of the table by opening. `opening` is null for the variants that belong to none.
struct OpeningRow {
  const Opening* opening;
  std::uint64_t known;
  std::uint64_t variants;

  // Such as "12.5%", or "-" if there is nothing to know.
  std::string share() const;
};

// The 26 openings, and then the variants in none if there are any. Empty if no variant has one.
std::vector<OpeningRow> opening_rows(const Ability& ability);

// Where the knowledge comes from, a line for each source.
std::vector<std::string> describe_sources(const Assessment& assessment);
// Such as "You know 537 of the 65,104 variants of (1,3,5,7,9) 5-swap."
std::string describe_ability(const Assessment& assessment);
// The reason for the level.
std::string describe_level(const Assessment& assessment);
// How much there is to study next.
std::string describe_study(const Assessment& assessment);

// Whether they are ready for a seat, or what they lack.
std::string describe_readiness(game::Player seat, const std::optional<game::Repertoire>& lacking);
// That sentence for each seat. Requires an assessment with scores.
std::vector<std::string> describe_readiness(const Assessment& assessment);
// What readiness rests on.
std::string describe_terms_of_readiness(const AbilityOptions& options);
// The holes of a seat that are closest to the centre, and so the likeliest to come up.
std::vector<const game::Hole*> first_holes(const game::Repertoire& lacking, std::size_t limit);
// What the player does after it, such as "swap i8" or "pick".
std::string describe_answer(const game::Hole& hole);
// The stones that its variants add to the hole's, such as "g7, g9 and 12 more".
std::string describe_lessons(const game::Hole& hole, std::size_t limit);

// Such as "D4 Kagetsu", or nothing.
std::string describe_opening(const Branch& branch);
// Such as "h8 h9 i9 i8" or "the empty board".
std::string describe_line(const Branch& branch);
// The moves that the examples add, such as "g7, g9 and 12 more".
std::string describe_examples(const Branch& branch, std::size_t limit);

}  // namespace jouseki::report
