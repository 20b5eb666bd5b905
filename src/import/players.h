// Picking one player's games, by a name as people type it.
//
// Names are compared word by word in any order, without case, accents or punctuation, so that
// "surname, name" finds "Name Surname".
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace jouseki::importing {

// An entry in a database's list of players.
struct Player {
  std::string id;  // within that database
  std::string name;
  std::string native_name;
  std::string public_id;
};

class PlayerFilter {
 public:
  // Throws InputError if the name has no word.
  explicit PlayerFilter(std::string name);

  // Whether this is the player's full name.
  bool matches(std::string_view name);
  // The ids of those whose public id, name or native name is the one wanted. If there are none,
  // then of the only one whose name has all its words, such as a surname that nobody shares.
  std::set<std::string> choose(const std::vector<Player>& players);

  // The name as the files spell it. Throws InputError if none matched, and suggests near ones.
  const std::string& found() const;
  // A sentence that says so, if the games of several people were chosen.
  std::optional<std::string> namesakes() const;

 private:
  struct Near {
    int distance;
    std::string name;
  };
  using Words = std::vector<std::string>;

  bool is_full_name(std::string_view name) const;
  void remember_if_near(std::string_view name, std::string label);

  std::string name_;
  Words words_;
  std::string found_;
  std::string last_match_;
  std::vector<Near> nearest_;
  std::set<std::string> chosen_;  // as messages name them
};

// The players that one game names.
class Seats {
 public:
  void add(PlayerFilter& player, std::string_view name);
  bool are_named() const { return named_; }
  // A game that names nobody is everybody's.
  bool are_others() const { return named_ && !ours_; }

 private:
  bool named_ = false;
  bool ours_ = false;
};

}  // namespace jouseki::importing
