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

}  // namespace

PlayerFilter::PlayerFilter(std::string name) : name_(std::move(name)), words_(words_of(name_)) {
  if (words_.empty()) throw InputError(quote(name_) + " is not a player's name");
}

bool PlayerFilter::matches(std::string_view name) {
  name = name.substr(0, kLongestName);
  if (!name.empty() && name == last_match_) return true;
  const Words words = words_of(name);
  if (words == words_) found_ = last_match_ = name;
  if (found_.empty() && !words.empty()) remember_if_near({distance_to(words), std::string(name)});
  return words == words_;
}

std::vector<std::size_t> PlayerFilter::choose(const std::vector<std::string>& names) {
  std::vector<std::size_t> full;
  std::vector<std::size_t> partial;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (matches(names[i])) full.push_back(i);
    if (std::ranges::includes(words_of(names[i]), words_)) partial.push_back(i);
  }
  if (!full.empty() || partial.size() != 1) return full;
  found_ = names[partial[0]];
  return partial;
}

int PlayerFilter::distance_to(const Words& words) const {
  int distance = 0;
  for (const std::string& word : words_) distance += edit_distance(word, nearest(word, words));
  return distance;
}

void PlayerFilter::remember_if_near(const Near& other) {
  if (std::ranges::count(nearest_, other.name, &Near::name) > 0) return;
  nearest_.insert(std::ranges::upper_bound(nearest_, other.distance, {}, &Near::distance), other);
  if (nearest_.size() > kMaxSuggestions) nearest_.pop_back();
}

const std::string& PlayerFilter::found() const {
  if (!found_.empty()) return found_;
  if (nearest_.empty()) {
    throw InputError(
        "no file names its players, so none can be picked; only a .rif database does, or SGF games "
        "with PB and PW");
  }
  std::vector<std::string> names;
  for (const Near& near : nearest_) {
    if (near.distance <= nearest_[0].distance + 2) names.push_back(quote(near.name));
  }
  throw InputError(fmt::format("no player is called {}; the nearest {} {}", quote(name_),
                               names.size() == 1 ? "name is" : "names are",
                               fmt::join(names, ", ")));
}

}  // namespace jouseki::importing
