// The list of commands. Each lives in the file of its name under commands/.
#include "cli/command.h"

namespace jouseki::cli {

MakeCommand make_count, make_export, make_show, make_enumerate, make_resume, make_status,
    make_verify, make_rules, make_explain, make_compare, make_ladder, make_referee, make_ability,
    make_playable, make_advise, make_repertoire, make_duel, make_rate;

const std::vector<CommandEntry>& commands() {
  static const std::vector<CommandEntry> kCommands = {
      {"count", "Count a rule's variants, or tally them by their properties", make_count},
      {"export", "Write some of the variants of a run or a rule to a file", make_export},
      {"show", "Draw a position, and find its openings and its row", make_show},
      {"enumerate", "Walk every variant of a rule, and store them in HDF5", make_enumerate},
      {"resume", "Go on with a run, on any number of ranks and threads", make_resume},
      {"status", "Show how far a run has got", make_status},
      {"verify", "Prove that a result holds each variant exactly once", make_verify},
      {"rules", "List the named rules with their counts", make_rules},
      {"explain", "Spell out a rule in numbered steps, and draw its squares", make_explain},
      {"compare", "Find the variants that two rules share", make_compare},
      {"ladder", "Enlarge one rule into another, step by step", make_ladder},
      {"referee", "Check an opening, or take two players through one", make_referee},
      {"ability", "Measure how much of a rule you know, and find what to study", make_ability},
      {"playable", "Solve the opening game from scores, to find the playable variants",
       make_playable},
      {"advise", "Judge an opening's steps so far, and each next one", make_advise},
      {"repertoire", "Find what to learn so as never to lose the opening", make_repertoire},
      {"duel", "Find how often a beginner loses the opening to an expert", make_duel},
      {"rate", "Score a rule's variants with a Gomocup engine", make_rate},
  };
  return kCommands;
}

}  // namespace jouseki::cli
