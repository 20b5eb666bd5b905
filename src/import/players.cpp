#include "import/players.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "jouseki/error.h"

namespace jouseki::importing {
namespace {

constexpr std::size_t kLongestName = 200;
constexpr std::size_t kMaxSuggestions = 5;

// In ascending order.
std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words(1);
  for (const char c : without_accents(fold(name.substr(0, kLongestName)))) {
    if (is_among(" ,.-_")(c)) {
      words.emplace_back();
    } else {
      words.back() += c;
    }
  }
  std::erase(words, "");
  std::ranges::sort(words);
  return words;
}

// Chinese, Japanese and Korean names are written with a space or without.
std::string unspaced(std::string_view name) {
  std::string text = fold(name.substr(0, kLongestName));
  std::erase(text, ' ');
  return text;
}

// Enough to tell namesakes apart, and to ask for one of them.
std::string label_of(const Player& player) {
  std::vector<std::string> marks;
  for (const std::string& mark : {player.native_name, player.public_id}) {
    if (!mark.empty()) marks.push_back(quote(mark));
  }
  const std::string name = quote(trimmed(player.name));
  return marks.empty() ? name : fmt::format("{} ({})", name, fmt::join(marks, ", "));
}

}  // namespace

PlayerFilter::PlayerFilter(std::string name) : name_(std::move(name)), words_(words_of(name_)) {
  if (words_.empty()) throw InputError(quote(name_) + " is not a player's name");
}

bool PlayerFilter::is_full_name(std::string_view name) const {
  return words_of(name) == words_ || (!is_ascii(name) && unspaced(name) == unspaced(name_));
}

bool PlayerFilter::matches(std::string_view name) {
  name = name.substr(0, kLongestName);
  if (!name.empty() && name == last_match_) return true;
  const bool same = is_full_name(name);
  if (same) found_ = last_match_ = name;
  if (found_.empty()) remember_if_near(name, quote(name));
  return same;
}

std::set<std::string> PlayerFilter::choose(const std::vector<Player>& players) {
  std::vector<const Player*> full;
  std::vector<const Player*> partial;
  for (const Player& player : players) {
    const std::string names = player.name + " " + player.native_name + " " + player.public_id;
    if (is_full_name(player.name) || is_full_name(player.native_name) ||
        is_full_name(player.public_id)) {
      full.push_back(&player);
    } else if (std::ranges::includes(words_of(names), words_)) {
      partial.push_back(&player);
    }
    if (full.empty()) remember_if_near(names, label_of(player));
  }
  std::set<std::string> ids;
  std::set<std::string> labels;
  for (const Player* player : full.empty() && partial.size() == 1 ? partial : full) {
    found_ = player->name;
    const std::string label = label_of(*player);
    if (!ids.insert(player->id).second) continue;
    chosen_.insert(labels.insert(label).second ? label
                                               : label + " with the id " + quote(player->id));
  }
  return ids;
}

void PlayerFilter::remember_if_near(std::string_view name, std::string label) {
  const Words words = words_of(name);
  if (words.empty() || std::ranges::count(nearest_, label, &Near::name) > 0) return;
  int distance = 0;
  for (const std::string& word : words_) distance += edit_distance(word, nearest(word, words));
  nearest_.insert(std::ranges::upper_bound(nearest_, distance, {}, &Near::distance),
                  {distance, std::move(label)});
  if (nearest_.size() > kMaxSuggestions) nearest_.pop_back();
}

const std::string& PlayerFilter::found() const {
  if (!found_.empty()) return found_;
  if (nearest_.empty()) {
    throw InputError(
        "no file names its players, so none can be picked; only a .rif database does, SGF and "
        "PlayOK games, or a table with columns such as black_name");
  }
  const bool several = nearest_.size() > 1 && nearest_[1].distance == 0;
  std::vector<std::string> names;
  for (const Near& near : nearest_) {
    if (near.distance <= (several ? 0 : nearest_[0].distance + 2)) names.push_back(near.name);
  }
  if (several) {
    throw InputError(fmt::format("{} fits several players, {}{}; name one of them", quote(name_),
                                 names.size() == kMaxSuggestions ? "such as " : "",
                                 fmt::join(names, ", ")));
  }
  throw InputError(fmt::format("no player is called {}; the nearest {} {}", quote(name_),
                               names.size() == 1 ? "name is" : "names are",
                               fmt::join(names, ", ")));
}

std::optional<std::string> PlayerFilter::namesakes() const {
  if (chosen_.size() < 2) return {};
  const auto shown = std::min(chosen_.size(), kMaxSuggestions);
  return fmt::format(
      "{} fits {} players, and the games of all of them count: {}{}", quote(name_), chosen_.size(),
      fmt::join(chosen_.begin(), std::next(chosen_.begin(), static_cast<int>(shown)), ", "),
      shown < chosen_.size() ? " and others" : "");
}

void Seats::add(PlayerFilter& player, std::string_view name) {
  name = trimmed(name);
  if (name.empty()) return;
  named_ = true;
  ours_ = player.matches(name) || ours_;
}

}  // namespace jouseki::importing
