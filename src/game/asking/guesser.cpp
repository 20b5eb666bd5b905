#include "game/asking/guesser.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace jouseki::game {
namespace {

constexpr float kLearningRate = 0.01F;
// The first worth of a pair with none, one or both of its stones the last mover's.
constexpr std::array kWorthOfPair = {-1.6F, 0.4F, 1.6F};

}  // namespace

Guesser::Guesser(const scores::Table& scores, Board board, int margin)
    : scores_(scores),
      edge_(board.size() / 2),
      scale_(static_cast<float>(std::max(margin, scores::kDefaultMargin))) {
  // Until it has learned better, a stone is worth more the nearer it is to others, above all to
  // those of its own colour.
  for (auto& weights : weights_) {
    for (int pair = 0; pair < kPairs; ++pair) {
      const int x = pair % (kFar + 1);
      const int y = pair / (kFar + 1) % (kFar + 1);
      weights[pair] =
          kWorthOfPair[pair / (kFar + 1) / (kFar + 1)] / static_cast<float>(3 + x * x + y * y);
    }
  }
  scores.for_each([this](Key key, const scores::Score& score) { learn({key, score}); });
}

void Guesser::learn(const scores::Entry& entry) {
  const float error = squashed(entry) - by_weights(entry.key);
  auto& weights = weights_[stones_in(entry.key)];
  for_each_weight(entry.key, [&](int index) { weights[index] += kLearningRate * error; });
}

float Guesser::guess(Key position) const {
  if (const auto score = scores_.find(position)) return squashed({position, *score});
  return by_weights(position);
}

template <class Visit>
void Guesser::for_each_weight(Key position, Visit visit) const {
  const int size = stones_in(position);
  const auto is_movers = [&](int place) { return (size - place) % 2; };
  for (int i = 0; i < size; ++i) {
    const Offset a = offset_of(stone_in(position, i));
    visit(kPairs + is_movers(i) * (kFar + 1) + edge_ - std::max(std::abs(a.x), std::abs(a.y)));
    for (int j = 0; j < i; ++j) {
      const Offset b = offset_of(stone_in(position, j));
      const int x = std::min(std::abs(a.x - b.x), kFar);
      const int y = std::min(std::abs(a.y - b.y), kFar);
      visit(((is_movers(i) + is_movers(j)) * (kFar + 1) + std::min(x, y)) * (kFar + 1) +
            std::max(x, y));
    }
  }
  visit(kWeights - 1);
}

float Guesser::by_weights(Key position) const {
  const auto& weights = weights_[stones_in(position)];
  float sum = 0;
  for_each_weight(position, [&](int index) { sum += weights[index]; });
  return sum;
}

float Guesser::squashed(const scores::Entry& entry) const {
  const float for_black = std::tanh(static_cast<float>(entry.score.value) / scale_);
  return stones_in(entry.key) % 2 == 1 ? for_black : -for_black;
}

}  // namespace jouseki::game
