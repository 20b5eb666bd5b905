#include "ability/study_list.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <tuple>

#include "count/overlap.h"
#include "enumerate/walk.h"
#include "rules/belonging.h"

namespace jouseki::ability {
namespace {

// A variant is reached by several lines, and most that are tried may be known or unplayable.
constexpr std::uint64_t kLinesPerVariant = 30;

// Calls visit(key) for each part of the position that has `size` stones, in turn of colour.
template <class Visit>
void for_each_part(Key key, int size, Visit visit) {
  constexpr unsigned kBlackPlaces = 0b0101'0101;
  for (unsigned places = 0; places < 1U << stones_in(key); ++places) {
    if (std::popcount(places) != size || std::popcount(places & ~kBlackPlaces) != size / 2)
      continue;
    Stones part{};
    std::array<int, 2> next = {0, 1};
    for (unsigned left = places; left != 0; left &= left - 1) {
      const int place = std::countr_zero(left);
      part[std::exchange(next[place % 2], next[place % 2] + 2)] = stone_in(key, place);
    }
    visit(key_of(part, size));
  }
}

// The sum of the squared distances between the stones.
int spread(const Stones& stones, int size) {
  int sum = 0;
  for (int i = 0; i < size; ++i) {
    for (int j = 0; j < i; ++j) {
      const int x = offset_of(stones[i]).x - offset_of(stones[j]).x;
      const int y = offset_of(stones[i]).y - offset_of(stones[j]).y;
      sum += x * x + y * y;
    }
  }
  return sum;
}

// Keeps the `limit` items of lowest rank, in order, and the earlier of equals.
template <class Item, class Rank>
void keep_best(std::vector<Item>& best, std::size_t limit, Item item, Rank rank) {
  const auto place = std::ranges::upper_bound(best, rank(item), {}, rank);
  if (place == best.end() && best.size() == limit) return;
  best.insert(place, std::move(item));
  if (best.size() > limit) best.pop_back();
}

// The search in one ending.
class Search {
 public:
  Search(const Theory& theory, const Knowledge& knowledge, const Ending& ending,
         std::uint64_t limit, StudyList& list)
      : theory_(theory), knowledge_(knowledge), ending_(ending), limit_(limit), list_(list) {
    const Theory* expert = knowledge.expert();
    if (expert == nullptr || expert->list() != nullptr) return;
    if (const Ending* same = expert->rule().ending(ending.moves())) experts_.emplace(*same);
  }

  void run() {
    for (int size = ending_.moves() - 1; size >= 0 && found_.size() == 0; --size) {
      lines_left_ = kLinesPerVariant * limit_;
      branch_from_all(size);
    }
    list_.complete &= !stopped();
    found_.for_each([&](Key key) { list_.variants.push_back(key); });
  }

 private:
  struct Example {
    int spread;
    Stones line;
  };
  // What lies after one position.
  struct Fan {
    Branch branch;
    KeySet seen;
    std::vector<Example> examples;
  };

  bool stopped() const { return lines_left_ == 0 || found_.size() >= limit_; }

  void branch_from_all(int size) {
    if (size == 0) return branch_from(Position(ending_.board()));
    const Ending start = rules::start_of(ending_, size);
    const rules::Limits on_the_way(start);
    std::vector<Key> keys;
    const auto note = [&](Key key) {
      if (on_the_way.admit(key)) keys.push_back(key);
    };
    knowledge_.positions().for_each(note);
    const Theory* expert = knowledge_.expert();
    if (expert != nullptr && expert->list() != nullptr) {
      for (const Key key : *expert->list()) for_each_part(key, size, note);
    }
    std::ranges::sort(keys);
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());

    const auto visit = [&](Key key) {
      if (lines_left_ > 0) --lines_left_;
      if (stopped()) return false;
      if (const std::optional<Position> line = line_to(start, key)) branch_from(*line);
      return !stopped();
    };
    if (std::ranges::all_of(keys, visit) && expert != nullptr && expert->list() == nullptr) {
      for (const Ending& theirs : expert->rule().endings()) walk_shared(start, theirs, visit);
    }
  }

  // Visits the positions that are on the way to both endings, while visit(key) returns true.
  void walk_shared(const Ending& start, const Ending& theirs,
                   const std::function<bool(Key)>& visit) {
    const int size = start.moves();
    if (theirs.moves() < size) return;
    const auto shared = counting::common_ending(start, rules::start_of(theirs, size));
    if (!shared || expert_knows_all_after(*shared)) return;
    enumerate::walk_nodes(rules::Limits(*shared), enumerate::Node(), size,
                          [&](const enumerate::Node& node) {
                            // Skipped positions count against the limit too, as an expert of a
                            // large rule has billions.
                            if (expert_knows_all_after(node.stones(), size))
                              return lines_left_ > 0 && --lines_left_ > 0;
                            return knowledge_.positions().contains(node.key()) || visit(node.key());
                          });
  }

  // If the expert's ending holds the outermost way to go on, it holds all the others.
  bool expert_knows_all_after(Stones stones, int size) const {
    if (!experts_) return false;
    for (int move = size; move < ending_.moves(); ++move) stones[move] = cells_for(move) - 1;
    return experts_->admit(pack(stones, ending_.moves()));
  }
  bool expert_knows_all_after(const Ending& start) const {
    Stones outermost{};
    std::ranges::transform(start.squares(), outermost.begin(), [](int s) { return s * s - 1; });
    return expert_knows_all_after(outermost, start.moves());
  }

  int cells_for(int move) const { return ending_.squares()[move] * ending_.squares()[move]; }

  // Nothing if the theory's lines do not pass through the position.
  std::optional<Position> line_to(const Ending& start, Key key) const {
    if (const game::BestPlay* play = theory_.play()) {
      const Position* line = play->line_through(key);
      return line != nullptr ? std::optional(*line) : std::nullopt;
    }
    const Position position = Position::from_key(key, start.board());
    const rules::OpeningSet set = rules::openings_of(start, position);
    if (set.none()) return start.in_move_order(position);
    const Opening& first = openings()[std::countr_zero(set.to_ulong())];
    return rules::line_through(first, start, position).value_or(position);
  }

  void branch_from(const Position& line) {
    Fan fan;
    fan.branch.line = line;
    fan.branch.opening = opening_of(line);
    fan.branch.moves_left = ending_.moves() - line.size();
    Stones stones = stones_of(line);
    extend(fan, stones, line.size());
    if (fan.branch.unknown == 0 || std::ranges::count(list_.branches, line, &Branch::line) > 0)
      return;

    for (const Example& example : fan.examples) {
      Position& whole = fan.branch.examples.emplace_back(line);
      while (whole.size() < ending_.moves())
        whole.play(point_of(line.board(), example.line[whole.size()]));
    }
    keep_best(list_.branches, StudyList::kMaxBranches, std::move(fan.branch), [](const Branch& b) {
      return std::tuple(b.moves_left, -static_cast<std::int64_t>(b.known), b.unknown);
    });
  }

  void extend(Fan& fan, Stones& stones, int size) {
    if (size == ending_.moves()) return take_variant(fan, stones);
    if (stopped() || expert_knows_all_after(stones, size)) return;
    next_cells(stones, size, size - fan.branch.line.size()).for_each([&](Cell cell) {
      stones[size] = cell;
      extend(fan, stones, size + 1);
    });
  }

  // The last `added` of the stones are new.
  Bitboard next_cells(const Stones& stones, int size, int added) const {
    Bitboard cells = Bitboard::below(cells_for(size));
    if (const game::BestPlay* play = theory_.play()) {
      Position line(ending_.board());
      for (int move = 0; move < size; ++move) line.play(point_of(line.board(), stones[move]));
      return cells & play->stones_after(line);
    }
    // Two new stones of one colour in equal squares need only be tried in one order.
    if (added >= 2 && cells_for(size - 2) == cells_for(size))
      cells -= Bitboard::below(stones[size - 2]);
    for (int move = 0; move < size; ++move) cells -= Bitboard::of(stones[move]);
    return cells;
  }

  void take_variant(Fan& fan, const Stones& line) {
    if (lines_left_ > 0) --lines_left_;
    const Key key = key_of(line, ending_.moves());
    if (!theory_.contains(key) || !fan.seen.insert(key)) return;
    if (knowledge_.knows(key)) {
      ++fan.branch.known;
      return;
    }
    ++fan.branch.unknown;
    found_.insert(key);
    keep_best(fan.examples, StudyList::kMaxExamples, Example{spread(line, ending_.moves()), line},
              [](const Example& example) { return example.spread; });
  }

  const Theory& theory_;
  const Knowledge& knowledge_;
  const Ending& ending_;
  std::uint64_t limit_;
  StudyList& list_;
  std::optional<rules::Limits> experts_;  // their ending of this length, if they know all of it
  KeySet found_;
  std::uint64_t lines_left_ = 0;
};

}  // namespace

StudyList what_to_study(const Theory& theory, const Knowledge& knowledge, std::uint64_t limit) {
  assert(knowledge.max_stones() == theory.rule().moves());
  StudyList list;
  for (const Ending& ending : theory.rule().endings()) {
    Search(theory, knowledge, ending, limit, list).run();
  }
  std::ranges::sort(list.variants);
  return list;
}

}  // namespace jouseki::ability
