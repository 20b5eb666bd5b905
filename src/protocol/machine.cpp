#include "protocol/machine.h"

#include <algorithm>
#include <utility>

#include "board/key.h"

namespace jouseki::protocol {
namespace {

// Like a key, but each image is first moved into the board's corner, so that positions that differ
// only by a shift get the same one.
Key shape_key(const Stones& stones, int size) {
  Offset low{Board::kMaxSize, Board::kMaxSize};
  Offset high{-Board::kMaxSize, -Board::kMaxSize};
  for (int i = 0; i < size; ++i) {
    const Offset at = offset_of(stones[i]);
    low = {std::min(low.x, at.x), std::min(low.y, at.y)};
    high = {std::max(high.x, at.x), std::max(high.y, at.y)};
  }
  // The images are the stones as seen from each corner of their box, by rows and by columns. Each
  // has one byte of these words.
  return std::ranges::min(pack_side_by_side([&](int place) {
    if (place >= size) return ~std::uint64_t{0};
    const Offset at = offset_of(stones[place]);
    const std::uint64_t across = (at.x - low.x) * 0x0101U + (high.x - at.x) * 0x01010000U;
    const std::uint64_t up = (at.y - low.y) * 0x010001U + (high.y - at.y) * 0x01000100U;
    return (up << 32 | across) + (across << 32 | up) * Board::kMaxSize;
  }));
}

Key identity_of(const Stones& stones, int size, OfferSymmetry symmetry) {
  return symmetry == OfferSymmetry::board ? key_of(stones, size) : shape_key(stones, size);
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

Bitboard Machine::free_cells(const State& state) const {
  const Stage& now = stage(state);
  Bitboard cells = Bitboard::below(now.square * now.square);
  for (const Point point : state.position.moves())
    cells -= Bitboard::of(cell_of(rule_.board(), point));
  // No other square can fill up, so this is the only way for an opening to get stuck.
  if (now.move < centre_move_) cells -= Bitboard::of(0);
  return cells;
}

std::vector<Point> Machine::free_points(const State& state) const {
  std::vector<Point> points;
  free_cells(state).for_each([&](Cell cell) { points.push_back(point_of(rule_.board(), cell)); });
  return points;
}

std::vector<Candidate> Machine::one_of_each(const State& state, OfferSymmetry symmetry) const {
  const Bitboard cells = free_cells(state);
  const int size = state.position.size();
  Stones stones = stones_of(state.position);
  std::vector<Candidate> found;
  found.reserve(cells.size());
  cells.for_each([&](Cell cell) {
    stones[size] = cell;
    found.push_back({point_of(rule_.board(), cell), identity_of(stones, size + 1, symmetry)});
  });
  std::ranges::stable_sort(found, {}, &Candidate::identity);
  const auto same = [](const Candidate& a, const Candidate& b) { return a.identity == b.identity; };
  found.erase(std::unique(found.begin(), found.end(), same), found.end());
  return found;
}

std::vector<Candidate> Machine::results(const State& state) const {
  return one_of_each(state, OfferSymmetry::board);
}

std::vector<Candidate> Machine::candidates(const State& state) const {
  return one_of_each(state, symmetry_);
}

Key Machine::identity(const Position& position) const {
  return identity_of(stones_of(position), position.size(), symmetry_);
}

Key Machine::identity(Key position) const {
  return identity_of(unpack(position), stones_in(position), symmetry_);
}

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

std::optional<State> Machine::stones_after_keep(const State& state) const {
  const State kept = after_any_keep(state);
  const bool has_stones = allows(kept, Action::place) || allows(kept, Action::offer);
  if (kept.stage == state.stage || !has_stones || to_decide(kept) != to_decide(state)) return {};
  return kept;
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
