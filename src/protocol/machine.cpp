#include "protocol/machine.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "board/key.h"

namespace jouseki::protocol {
namespace {

// Like a key, but each image is first moved into the board's corner, so that positions that differ
// only by a shift get the same one.
Key shape_key(const Position& position) {
  Key least = std::numeric_limits<Key>::max();
  for (Symmetry g = 0; g < kSymmetries; ++g) {
    std::array<Offset, kMaxMoves> at{};
    Offset corner{Board::kMaxSize, Board::kMaxSize};
    for (int i = 0; i < position.size(); ++i) {
      at[i] = image(g, offset_of(position.board(), position[i]));
      corner = {std::min(corner.x, at[i].x), std::min(corner.y, at[i].y)};
    }
    Stones stones{};
    for (int i = 0; i < position.size(); ++i) {
      stones[i] = static_cast<Cell>((at[i].y - corner.y) * Board::kMaxSize + at[i].x - corner.x);
    }
    least = std::min(least, pack(stones, position.size()));
  }
  return least;
}

Key identity_of(const Position& position, Sameness sameness) {
  return sameness == Sameness::board ? position.key() : shape_key(position);
}

std::vector<Candidate> one_of_each(const Position& position, const std::vector<Point>& points,
                                   Sameness sameness) {
  std::vector<Candidate> found;
  found.reserve(points.size());
  for (const Point point : points) {
    found.push_back({point, identity_of(position.after(point), sameness)});
  }
  std::ranges::stable_sort(found, {}, &Candidate::identity);
  const auto same = [](const Candidate& a, const Candidate& b) { return a.identity == b.identity; };
  found.erase(std::unique(found.begin(), found.end(), same), found.end());
  return found;
}

int centre_move(const Rule& rule) {
  const auto found = std::ranges::find(rule.squares(), 1);
  return found == rule.squares().end() ? 0 : static_cast<int>(found - rule.squares().begin());
}

}  // namespace

std::string_view name_of(Player player) { return player == Player::first ? "first" : "second"; }

std::string_view name_of(Sameness sameness) {
  return sameness == Sameness::board ? "board" : "shape";
}

std::vector<Point> State::offered_points() const {
  std::vector<Point> points;
  offered.for_each([&](Cell cell) { points.push_back(point_of(position.board(), cell)); });
  return points;
}

Machine::Machine(Rule rule, Sameness sameness)
    : rule_(std::move(rule)),
      sameness_(sameness),
      script_(script_of(rule_)),
      centre_move_(centre_move(rule_)) {}

std::span<const Action> Machine::actions(const State& state) const {
  static constexpr std::array kPick = {Action::pick};
  static constexpr std::array kSwap = {Action::swap, Action::keep, Action::offer};
  static constexpr std::array kSwapOrPlace = {Action::swap, Action::keep, Action::place};
  if (finished(state)) return {};
  if (!state.offered.empty()) return kPick;
  const Stage& now = stage(state);
  if (now.or_place) return kSwapOrPlace;
  if (now.action == Action::swap) return std::span(kSwap).first(now.stones > 0 ? 3 : 2);
  return {&now.action, 1};
}

bool Machine::allows(const State& state, Action action) const {
  return std::ranges::count(actions(state), action) > 0;
}

Colour Machine::to_act(const State& state) const {
  return state.offered.empty() ? stage(state).by : other(stage(state).by);
}

std::vector<Point> Machine::free_points(const State& state) const {
  const Board board = rule_.board();
  const Stage& now = stage(state);
  Bitboard cells = Bitboard::below(now.square * now.square);
  for (const Point point : state.position.moves()) cells -= Bitboard::of(cell_of(board, point));
  // No other square can fill up, so this is the only way for an opening to get stuck.
  if (now.move < centre_move_) cells -= Bitboard::of(0);

  std::vector<Point> points;
  points.reserve(cells.size());
  cells.for_each([&](Cell cell) { points.push_back(point_of(board, cell)); });
  return points;
}

std::vector<Candidate> Machine::results(const State& state) const {
  return one_of_each(state.position, free_points(state), Sameness::board);
}

std::vector<Candidate> Machine::candidates(const State& state) const {
  return one_of_each(state.position, free_points(state), sameness_);
}

Key Machine::identity(const Position& position) const { return identity_of(position, sameness_); }

int Machine::most_to_declare(const State& state) const {
  const Stage& now = stage(state);
  // A rule's own limit is one that every position has room for.
  return now.stones > 0 ? now.stones : static_cast<int>(candidates(state).size());
}

int Machine::stones_to_offer(const State& state) const {
  return stage(state).stones > 0 ? stage(state).stones : state.declared;
}

State Machine::after(State state, const Step& step) const {
  assert(allows(state, step.action));
  const auto end_with = [&](Point point) {
    state.position.play(point);
    state.offered = {};
    state.stage = static_cast<std::uint8_t>(script_.size());
    return state;
  };
  switch (step.action) {
    case Action::place:
      state.position.play(step.point);
      break;
    case Action::swap:
      state.black = other(state.black);
      break;
    case Action::keep:
      break;
    case Action::declare:
      state.declared = static_cast<std::uint8_t>(step.number);
      break;
    case Action::offer:
      if (step.offered.size() == 1) return end_with(step.offered[0]);
      for (const Point point : step.offered) {
        state.offered |= Bitboard::of(cell_of(rule_.board(), point));
      }
      return state;
    case Action::pick:
      return end_with(step.point);
  }
  const bool ends = stage(state).or_place && step.action != Action::place;
  state.stage = static_cast<std::uint8_t>(ends ? script_.size() : state.stage + 1);
  return state;
}

}  // namespace jouseki::protocol
