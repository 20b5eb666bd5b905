// The conversation with one process of a Gomocup engine.
//
// Each position is a new game, since many engines would otherwise add its stones to those of the
// last. A session that has thrown is of no further use, as what its engine says late could be taken
// for the answer to another question.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/gomocup.h"
#include "engine/identity.h"
#include "engine/process.h"
#include "engine/settings.h"

namespace jouseki::engine {

// The causes of some EngineErrors.
struct TooSlow {};
struct TooShort {};  // The limits leave no time for a search.
struct Unfit {};     // The engine says that it cannot do the work, so another try is no use.

struct Answer {
  Point move;
  // For the side to move. Nothing if the engine chose the move without a search.
  std::optional<std::int32_t> score;
};

// Each function that waits throws EngineError, and Stopped.
class Session {
 public:
  // Starts the process.
  Session(const Settings& settings, Board board);

  // Waits `slack` times as long as usual from now on.
  void set_slack(int slack) { slack_ = slack; }

  // These three come first, in this order. The second may be left out.
  void await_start(const StopFlag& stop);
  bool ask_about(const StopFlag& stop);  // Returns whether the engine still answers.
  const Identity& identify();

  Answer ask(std::span<const Point> moves, const StopFlag& stop);
  // Whether it has opened its database again, which makes it forget that it must not write to that.
  // It would save its changes at the next question, or at END.
  bool may_write_database() const { return reopened_database_; }

  // The cause of an error, and what the engine last printed, unless the cause already quotes it.
  std::string with_last_words(const std::string& cause) const;
  Process& process() { return process_; }

 private:
  std::optional<gomocup::Reply> hear(Deadline deadline, const StopFlag& stop);
  void keep_message();
  void clear_board(const StopFlag& stop);
  double move_patience() const;

  const Settings& settings_;
  Board board_;
  std::vector<std::string> command_;
  std::filesystem::path folder_;
  Process process_;
  Identity identity_;
  int slack_ = 1;
  double start_seconds_ = 0;  // that it took to answer the latest START
  bool has_played_ = false;
  bool reopened_database_ = false;
  std::string line_;          // the last that it printed
  std::string remark_;        // the last since the question that was neither OK nor a move
  std::string refusal_;       // the last that called a part of the question unknown
  std::string load_failure_;  // the last line about weights that it could not load
};

}  // namespace jouseki::engine
