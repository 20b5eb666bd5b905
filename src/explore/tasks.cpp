#include "explore/tasks.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "game/asking/questions.h"
#include "game/asking/strategies.h"

namespace jouseki::explore {

scores::Effort deepened(scores::Effort effort, int times) {
  return {std::min(effort.nodes << 2 * times, scores::Effort::kMaxNodes),
          std::min(effort.milliseconds << 2 * times, scores::Effort::kMaxMilliseconds)};
}

std::vector<Question> questions_of_view(const protocol::Machine& machine, const game::Trust& trust,
                                        const protocol::State& state, int deepenings,
                                        std::vector<protocol::Record> records) {
  const auto ask_for_state = std::bind_front(game::ask_for_every_stone, machine, state);
  std::vector<Question> questions = {{trust, ask_for_state}};
  if (deepenings > 0) {
    // With so large an error, no shallower score is believed unless it is a forced win.
    const int error = std::max(trust.error, scores::kForcedWin / 2);
    questions.push_back(
        {{trust.margin, error, deepened(trust.enough.value(), deepenings)}, ask_for_state});
  }
  questions.push_back({trust, std::bind_front(game::ask_for_reviews, machine, std::move(records))});
  return questions;
}

std::vector<Question> questions_of_repertoires(const protocol::Machine& machine,
                                               const game::Preparation& known,
                                               const game::Style& style) {
  return {{known.trust, std::bind_front(game::ask_for_repertoires, machine.rule(),
                                        machine.symmetry(), game::kBothSeats, known, style)}};
}

}  // namespace jouseki::explore
