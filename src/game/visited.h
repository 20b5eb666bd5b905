// Nodes can be reached in many ways. This lets a walk through the tree go through each once.
#pragma once

#include <map>
#include <tuple>

#include "board/key_map.h"
#include "game/tree.h"

namespace jouseki::game {

class Visited {
 public:
  bool is_new(const Edge& step, Player player) {
    const Node& node = step.to;
    const bool offers = step.action == Action::offer;
    return seen_[{node.stage, node.declared, offers, player}].insert(node.position).second;
  }

 private:
  std::map<std::tuple<int, int, bool, Player>, KeyMap<bool>> seen_;
};

}  // namespace jouseki::game
