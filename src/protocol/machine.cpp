#include "protocol/machine.h"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <utility>

#include "board/key.h"

namespace jouseki::protocol {
namespace {

// Like a key, but each image is first moved into the board's corner, so that positions that differ
// only by a shift get the same one.
Key shape_key(const Position& position) {
  const int size = position.size();
  std::array<Offset, kMaxMoves> at{};
  Offset low{Board::kMaxSize, Board::kMaxSize};
  Offset high{-Board::kMaxSize, -Board::kMaxSize};
  for (int i = 0; i < size; ++i) {
    at[i] = offset_of(position.board(), position[i]);
    low = {std::min(low.x, at[i].x), std::min(low.y, at[i].y)};
    high = {std::max(high.x, at[i].x), std::max(high.y, at[i].y)};
  }
  // The images are the stones as seen from each corner of their box, by rows and by columns.
  Key least = std::numeric_limits<Key>::max();
  for (const Offset corner : {low, high, Offset{low.x, high.y}, Offset{high.x, low.y}}) {
    Stones by_rows{};
    Stones by_columns{};
    for (int i = 0; i < size; ++i) {
      const int x = std::abs(at[i].x - corner.x);
      const int y = std::abs(at[i].y - corner.y);
      by_rows[i] = static_cast<Cell>(y * Board::kMaxSize + x);
      by_columns[i] = static_cast<Cell>(x * Board::kMaxSize + y);
    }
    least = std::min({least, pack(by_rows, size), pack(by_columns, size)});
  }
  return least;
}

Key identity_of(const Position& position, OfferSymmetry symmetry) {
  return symmetry == OfferSymmetry::board ? position.key() : shape_key(position);
}

std::vector<Candidate> one_of_each(const Position& position, const std::vector<Point>& points,
                                   OfferSymmetry symmetry) {
  std::vector<Candidate> found;
  found.reserve(points.size());
  for (const Point point : points) {
    found.push_back({point, identity_of(position.after(point), symmetry)});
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

std::optional<Colour> to_swap_from(std::span<const Stage> stages) {
  for (const Stage& stage : stages) {
    if (stage.action == Action::swap) {
      const bool is_first = &stage == &stages.front();
      return is_first || stage.by != stages.front().by ? std::optional(stage.by) : std::nullopt;
    }
    if (stage.by != stages.front().by || stage.action == Action::offer) break;
  }
  return {};
}

}  // namespace

std::string_view name_of(Player player) { return player == Player::first ? "first" : "second"; }

std::string_view name_of(OfferSymmetry symmetry) {
  return symmetry == OfferSymmetry::board ? "board" : "shape";
}

std::vector<Point> State::offered_points() const {
  std::vector<Point> points;
  offered.for_each([&](Cell cell) { points.push_back(point_of(position.board(), cell)); });
  return points;
}

Machine::Machine(Rule rule, OfferSymmetry symmetry)
    : rule_(std::move(rule)),
      symmetry_(symmetry),
      script_(script_of(rule_)),
      centre_move_(centre_move(rule_)) {
  for (std::span<const Stage> rest = script_; !rest.empty(); rest = rest.subspan(1)) {
    to_swap_.push_back(to_swap_from(rest));
  }
}

std::span<const Action> Machine::actions(Turn turn) const {
  static constexpr std::array kPick = {Action::pick};
  static constexpr std::array kSwap = {Action::swap, Action::keep, Action::offer};
  static constexpr std::array kSwapOrPlace = {Action::swap, Action::keep, Action::place};
  if (finished(turn)) return {};
  if (turn.picking) return kPick;
  const Stage& now = stage(turn);
  if (now.or_place) return kSwapOrPlace;
  if (now.action == Action::swap) return std::span(kSwap).first(now.stones > 0 ? 3 : 2);
  return {&now.action, 1};
}

bool Machine::allows(Turn turn, Action action) const {
  return std::ranges::count(actions(turn), action) > 0;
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
  return one_of_each(state.position, free_points(state), OfferSymmetry::board);
}

std::vector<Candidate> Machine::candidates(const State& state) const {
  return one_of_each(state.position, free_points(state), symmetry_);
}

Key Machine::identity(const Position& position) const { return identity_of(position, symmetry_); }

int Machine::most_to_declare(const State& state) const {
  const Stage& now = stage(state);
  // A rule's own limit is one that every position has room for.
  return now.stones > 0 ? now.stones : static_cast<int>(candidates(state).size());
}

int Machine::stones_to_offer(Turn turn) const {
  return stage(turn).stones > 0 ? stage(turn).stones : turn.declared;
}

Turn Machine::turn_after(Turn turn, Action action, int number) const {
  assert(allows(turn, action));
  turn.picking = action == Action::offer && stones_to_offer(turn) > 1;
  if (turn.picking) return turn;
  if (action == Action::swap) turn.black = other(turn.black);
  if (action == Action::declare) turn.declared = static_cast<std::uint8_t>(number);
  const bool ends = action == Action::offer || action == Action::pick ||
                    (stage(turn).or_place && action != Action::place);
  turn.stage = static_cast<std::uint8_t>(ends ? script_.size() : turn.stage + 1);
  return turn;
}

State Machine::after_any_keep(const State& state) const {
  const bool implied = allows(state, Action::keep) && !allows(state, Action::place);
  return implied ? after(state, {Action::keep}) : state;
}

State Machine::after(const State& state, const Step& step) const {
  State next{turn_after(state, step.action, step.number), state.position};
  if (step.action == Action::place || step.action == Action::pick) next.position.play(step.point);
  for (const Point point : step.offered) {
    if (next.picking) {
      next.offered |= Bitboard::of(cell_of(rule_.board(), point));
    } else {
      next.position.play(point);
    }
  }
  return next;
}

}  // namespace jouseki::protocol
