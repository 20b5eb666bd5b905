// "How ready am I for this rule, and what should I study next?", from the files to the answer.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "ability/ability.h"
#include "ability/study_list.h"
#include "game/repertoire/repertoire.h"
#include "import/reading.h"
#include "protocol/machine.h"
#include "score_files/reading.h"

namespace jouseki::ability {

struct AbilityOptions {
  // How much of the study list is wanted.
  enum class Study { none, preview, whole };

  Rule rule;
  std::string rule_as_typed{};
  std::vector<std::string> files{};
  std::optional<std::string> player{};  // whose games in `files` count
  std::optional<Rule> expert_of{};
  std::string expert_of_as_typed{};
  std::vector<std::string> versus{};  // another person's files
  int shift = 0;
  score_files::Options score_files{};  // With any, only playable variants count.
  protocol::OfferSymmetry symmetry = protocol::OfferSymmetry::shape;
  int margin = scores::kDefaultMargin;
  std::optional<int> obvious{};  // For holes, a score this far from zero counts as known.
  std::string encoding{};        // of the files, if they are not Unicode
  std::optional<importing::Format> format{};  // of the players' files
  Thresholds thresholds{};
  Study study = Study::preview;
  // It hears how many variants a whole list may have before they are sought, and may throw.
  std::function<void(std::uint64_t most)> check_study_size{};
};

struct Assessment {
  AbilityOptions options;
  scores::Table scores{};
  std::vector<importing::Reading> readings{};
  std::vector<importing::Reading> versus_readings{};
  std::optional<std::string> player{};  // as the files spell the name
  Ability ability{};
  std::optional<std::uint64_t> versus_known{};
  Level level = Level::beginner;
  StudyList study{};
  // These are there with scores.
  std::optional<game::BestPlay> play{};
  game::Repertoires lacking{};  // what each seat has yet to learn

  bool is_ready(protocol::Player seat) const {
    const auto& repertoire = lacking[static_cast<int>(seat)];
    return repertoire && repertoire->variants.empty();
  }
};

// The cause of an error: one player can force a win.
struct NothingPlayable {};
// Another, for check_study_size.
struct StudyTooLarge {
  bool can_be_forced;
};

// Calls `warn` for what it skips. Throws InputError if nothing in a person's files is understood.
Assessment assess(AbilityOptions options, const importing::Warn& warn);

}  // namespace jouseki::ability
