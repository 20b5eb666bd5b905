#include "explore/lines.h"

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include "jouseki/error.h"
#include "protocol/transcript.h"
#include "protocol/wording.h"
#include "report/game/review.h"

namespace jouseki::explore {
namespace {

using protocol::Decision;

struct Passage {
  bool is_assumed;  // The record lacks the step, so it has no judgement.
  std::string before;
  std::string after;
};

// One for each decision.
std::vector<Passage> passages_of(const protocol::Replay& replay) {
  std::vector<Passage> passages;
  std::string line;
  for (const Decision& decision : replay.decisions) {
    const bool lacks_offer = decision.source == Decision::Source::stone;
    const protocol::Step step =
        lacks_offer ? protocol::Step{game::Action::pick, decision.step.point} : decision.step;
    passages.push_back(
        {decision.source == Decision::Source::missing, line,
         line + (line.empty() ? "" : " ") + to_string(step, decision.before.position.board())});
    // A pick ends the opening, so what follows it here is another reading of the same stone.
    if (!lacks_offer) line = passages.back().after;
  }
  return passages;
}

// One for each judgement.
std::vector<Passage> passages_of(const game::Review& review) {
  std::vector<Passage> passages = passages_of(review.replay);
  std::erase_if(passages, std::mem_fn(&Passage::is_assumed));
  return passages;
}

}  // namespace

std::optional<std::string> why_illegal(const protocol::Replay& replay) {
  if (!replay.illegal) return {};
  const auto& [number, step, objection] = *replay.illegal;
  return illegal_step(number, step, objection.text, replay.state.position.board());
}

protocol::Record read_record(const protocol::Machine& machine, const std::string& steps,
                             bool notes_swaps) {
  protocol::Record record{protocol::parse_transcript(steps, machine.rule().board()).steps,
                          notes_swaps};
  const protocol::Replay replay = protocol::replay(machine, record, [](const auto&) { return 1; });
  if (const auto illegal = why_illegal(replay)) throw InputError(*illegal);
  return record;
}

protocol::Record line_through(game::PointsSolver& solver, const std::string& stones) {
  const protocol::Machine& machine = solver.tree().machine();
  protocol::Referee referee(machine);
  const protocol::State& state = referee.state();
  protocol::Record line{{}, true};
  for (const protocol::Step& stone :
       protocol::parse_transcript(stones, machine.rule().board()).steps) {
    std::vector<protocol::Step> steps;
    while (!machine.finished(state) && !machine.allows(state, game::Action::place)) {
      const auto options = game::steps_from(solver, state);
      const auto best = std::ranges::find_if(options, [](const game::ValuedStep& option) {
        return option.step.action != game::Action::offer;
      });
      if (best == options.end() || referee.play(best->step)) return line;
      steps.push_back(best->step);
    }
    if (referee.play(stone)) break;
    line.steps.insert(line.steps.end(), steps.begin(), steps.end());
    line.steps.push_back(stone);
  }
  return line;
}

std::string transcript_of(const protocol::Replay& replay) {
  return replay.decisions.empty() ? "" : passages_of(replay).back().after;
}

std::string end_of(const game::Review& review) {
  const auto picked = std::ranges::find_if(review.judgements, [](const game::Judgement& judgement) {
    return judgement.decision.reading == Decision::Reading::if_picked && judgement.in_best_reading;
  });
  if (picked == review.judgements.end()) return transcript_of(review.replay);
  return passages_of(review)[picked - review.judgements.begin()].after;
}

std::set<std::string> assumed_steps(const protocol::Replay& replay) {
  std::set<std::string> assumed;
  for (const Passage& passage : passages_of(replay)) {
    if (passage.is_assumed) assumed.insert(passage.after);
  }
  return assumed;
}

report::Json review_json(const game::Review& review, const std::set<std::string>& assumed) {
  const std::vector<Passage> passages = passages_of(review);
  report::Json judgements = report::Json::array();
  for (std::size_t i = 0; i < review.judgements.size(); ++i) {
    const game::Judgement& judgement = review.judgements[i];
    if (assumed.contains(passages[i].after)) continue;
    report::Json& json = judgements.emplace_back(report::judgement_json(judgement, ""));
    json.update({{"points_text", report::points_text(judgement.taken.points)},
                 {"text", report::numbered_step(judgement.decision)},
                 {"best_text", report::points_text(judgement.best.points)},
                 {"in_best_reading", judgement.in_best_reading},
                 {"sentence", report::judgement_text(judgement)},
                 {"before", passages[i].before},
                 {"after", passages[i].after}});
  }
  return {{"judgements", std::move(judgements)}, {"assumptions", report::assumptions_of(review)}};
}

report::Json shown_value(const game::Value& value) {
  report::Json json = report::value_json(value);
  json["points_text"] = report::points_text(value.points);
  return json;
}

}  // namespace jouseki::explore
