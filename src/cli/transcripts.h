// A transcript on the command line: steps, or a file that holds them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/referee.h"

namespace jouseki::cli {

// Plays up to the first illegal step, and returns which it is and why. No word, or "-", stands for
// standard input. Throws InputError for a word that is no step.
std::optional<std::string> play_transcript(protocol::Referee& referee,
                                           const std::vector<std::string>& words,
                                           const std::string& encoding);

}  // namespace jouseki::cli
