// Picking one player's games, by a name as people type it.
//
// Names are compared word by word in any order, without case, accents or punctuation, so that
// "surname, name" finds "Name Surname".
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace jouseki::importing {

class PlayerFilter {
 public:
  // Throws InputError if the name has no word.
  explicit PlayerFilter(std::string name);

  // Whether this is the player's full name.
  bool matches(std::string_view name);
  // The indexes in a database's list of players that have the full name. If none has, then the
  // only one whose name has all the words, such as a surname that nobody shares.
  std::vector<std::size_t> choose(const std::vector<std::string>& names);

  // The name as the files spell it. Throws InputError if none matched, and suggests near ones.
  const std::string& found() const;

 private:
  struct Near {
    int distance;
    std::string name;
  };
  using Words = std::vector<std::string>;

  int distance_to(const Words& words) const;
  void remember_if_near(const Near& other);

  std::string name_;
  Words words_;
  std::string found_;
  std::string last_match_;
  std::vector<Near> nearest_;
};

}  // namespace jouseki::importing
