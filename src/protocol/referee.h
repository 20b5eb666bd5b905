// Follows one opening step by step, and says what is wrong with a step that is illegal.
//
// It takes the short cuts that people take: `keep` may be left out before another step, and a
// single offered stone may be picked, although it needs no pick.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "protocol/machine.h"

namespace jouseki::protocol {

// Why a step is illegal.
struct Objection {
  Objection(std::string why, bool of_shape = false)
      : text(std::move(why)), only_by_shape(of_shape) {}

  std::string text;
  bool only_by_shape;  // Under board symmetry there would be none.
};

class Referee {
 public:
  struct Played {
    State before;
    bool implied_keep;  // between that state and the step
    Step step;
  };

  explicit Referee(Machine machine) : machine_(std::move(machine)), state_(machine_.start()) {}

  const Machine& machine() const { return machine_; }
  const State& state() const { return state_; }
  const std::vector<Played>& history() const { return history_; }
  // The steps so far, with every `keep` written out.
  std::string transcript() const;

  // Takes the step. If it is illegal, changes nothing and returns why.
  [[nodiscard]] std::optional<Objection> play(const Step& step);
  // Takes back the last call of play() that succeeded. Returns whether there was one.
  bool undo();

 private:
  std::optional<Objection> objection_after_the_end(const Step& step) const;
  bool just_passed_up_an_offer() const;

  Machine machine_;
  State state_;
  std::vector<Played> history_;
};

}  // namespace jouseki::protocol
