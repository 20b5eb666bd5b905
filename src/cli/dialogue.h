// The referee at a terminal, taking two players through an opening.
#pragma once

#include <cstdio>
#include <string>

#include "protocol/referee.h"

namespace jouseki::cli {

// Prompts on `screen` and plays what standard input says, until the opening is over or the players
// leave.
void hold_dialogue(protocol::Referee& referee, std::FILE* screen);

}  // namespace jouseki::cli
