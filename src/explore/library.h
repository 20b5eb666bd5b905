// What a player's files know, and where that falls short.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "ability/key_set.h"
#include "game/analyst.h"
#include "game/repertoire/preparation.h"
#include "import/receiver.h"
#include "report/json.h"

namespace jouseki::explore {

struct Holes {
  report::Json json;
  // For each position, how many of the variants that fill the holes are reached through it.
  KeyMap<int> to_learn;
};

class Library {
 public:
  // It keeps the positions of every length, so that it serves any rule. Throws InputError if the
  // files have none.
  Library(const std::vector<std::string>& paths, importing::ReadOptions options,
          const importing::Warn& warn);

  // Such as "mine.sgf: 52 lines".
  const std::string& summary() const { return summary_; }
  bool knows(Key position) const { return positions_.contains(position); }
  game::Preparation preparation(const game::Trust& trust, std::optional<int> obvious) const {
    return {trust, obvious, std::bind_front(&Library::knows, this)};
  }
  // Throws InputError if they depend on scores that are missing.
  Holes holes(const game::Analyst& analyst, std::optional<int> obvious) const;

 private:
  ability::KeySet positions_;
  std::string summary_;
};

}  // namespace jouseki::explore
