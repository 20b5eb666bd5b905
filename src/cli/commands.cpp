// The list of commands. Each lives in the file of its name under commands/.
#include "cli/command.h"

namespace jouseki::cli {

MakeCommand make_count, make_export, make_show, make_enumerate, make_resume, make_status,
    make_verify, make_rules, make_explain, make_compare, make_ladder, make_referee, make_ability,
    make_playable, make_advise, make_explore, make_repertoire, make_duel, make_rate;

const std::vector<CommandGroup>& command_groups() {
  static const std::vector<CommandGroup> kGroups = {
      {"players",
       {
           {"explore", "Explore a rule on a board in the browser, and train its repertoire",
            make_explore},
           {"advise", "Review a game, or advise on the next step of an opening", make_advise},
           {"repertoire", "Find what to play and to learn in an opening rule", make_repertoire},
           {"ability", "Measure how much of a rule you know, and find what to study", make_ability},
           {"explain", "Spell out a rule in numbered steps, and draw its squares", make_explain},
           {"referee", "Check an opening, or take two players through one", make_referee},
           {"show", "Draw a position, and find its openings and its row", make_show},
       }},
      {"rule designers",
       {
           {"rules", "List the named rules with their counts", make_rules},
           {"count", "Count a rule's variants, or tally them by their properties", make_count},
           {"compare", "Find the variants that two rules share", make_compare},
           {"ladder", "Enlarge one rule into another, step by step", make_ladder},
           {"playable", "Solve the opening game from scores, to find the playable variants",
            make_playable},
           {"duel", "Find how often a beginner loses the opening to an expert", make_duel},
           {"rate", "Score a rule's variants with a Gomocup engine", make_rate},
           {"export", "Write some of the variants of a run or a rule to a file", make_export},
       }},
      {"cluster users",
       {
           {"enumerate", "Walk every variant of a rule, and store them in HDF5", make_enumerate},
           {"resume", "Go on with a run, on any number of ranks and threads", make_resume},
           {"status", "Show how far a run has got", make_status},
           {"verify", "Prove that a result holds each variant exactly once", make_verify},
       }},
  };
  return kGroups;
}

}  // namespace jouseki::cli
