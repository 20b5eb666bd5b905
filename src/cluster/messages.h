// All that the leader and the other ranks say to each other.
//
// A rank answers each `brief`, `task` and `request` once, in the order in which they came. So the
// leader can match even a late answer to its order by counting, and an answer carries no task
// number.
#pragma once

#include <cstdint>
#include <string>

#include "base/bytes.h"

namespace jouseki::cluster {

// From the leader.
struct Order {
  enum class Kind : std::uint8_t {
    brief,    // Make the Work for the tasks that follow.
    task,     // Do this one.
    request,  // Have your Service reply to this.
    ping,     // Say `pong`, unless your work is stuck.
    stop,     // Drop your tasks.
    dismiss,  // Drop them, say `pong` while you clear up, and then say `goodbye`.
  };

  Kind kind;
  std::uint64_t task = 0;
  Bytes body{};  // the briefing, the request, or in a ping the leader's host

  Bytes pack() const { return Packer().put(kind).put(task).put_list(body).take(); }
  static Order unpack(ByteView bytes) {
    Unpacker fields(bytes);
    return {fields.get<Kind>(), fields.get<std::uint64_t>(), fields.get_list<std::uint8_t>()};
  }
};

// To the leader.
struct Answer {
  enum class Kind : std::uint8_t {
    done,     // These four answer a `brief`, a `task` or a `request`.
    stopped,  //
    failed,   // with an Error
    refused,  // with an InputError
    pong,
    stopping,  // This rank's stop flag is up.
    goodbye,
  };

  Kind kind;
  Bytes report{};
  std::string error{};
  std::uint64_t busy_us = 0;  // how long the rank has worked since its previous answer

  Bytes pack() const {
    return Packer().put(kind).put_list(report).put_text(error).put(busy_us).take();
  }
  static Answer unpack(ByteView bytes) {
    Unpacker fields(bytes);
    return {fields.get<Kind>(), fields.get_list<std::uint8_t>(), fields.get_text(),
            fields.get<std::uint64_t>()};
  }
};

}  // namespace jouseki::cluster
