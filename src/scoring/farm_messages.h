// What the leader of a farm and its other ranks say to each other.
#pragma once

#include <optional>
#include <vector>

#include "base/bytes.h"
#include "scoring/queue.h"

namespace jouseki::scoring {

// From the leader. A rank replies as soon as it has scores, and otherwise after `seconds`.
struct FarmRequest {
  struct Briefing {
    engine::Settings engine;
    Board board;
  };

  std::optional<Briefing> briefing;  // in a rank's first request
  std::vector<Key> positions;        // to add to its queue
  double seconds;

  Bytes pack() const;
  static FarmRequest unpack(ByteView bytes);
};

struct FarmReply {
  Harvest harvest;
  std::optional<engine::Identity> engine;  // with the first scores that it has given

  Bytes pack() const;
  static FarmReply unpack(ByteView bytes);
};

}  // namespace jouseki::scoring
