// The list of commands. Each lives in the file of its name under commands/.
#include "cli/command.h"

namespace jouseki::cli {

std::unique_ptr<Command> make_count();
std::unique_ptr<Command> make_rules();

const std::vector<CommandEntry>& commands() {
  static const std::vector<CommandEntry> kCommands = {
      {"count", "Count a rule's variants in closed form", make_count},
      {"rules", "List the named rules with their counts", make_rules},
  };
  return kCommands;
}

}  // namespace jouseki::cli
