// What every fuzz target checks: a reader either finishes or throws InputError, and passes on
// nothing but real positions.
#pragma once

#include <cstdint>
#include <cstdlib>

#include "records/intake.h"

namespace jouseki::testing {

inline void check_position(const Request& request, const Stones& stones, int size) {
  Bitboard cells;
  for (int i = 0; i < size; ++i) cells |= Bitboard::of(stones.at(i));
  const bool on_board = (cells - Bitboard::below(request.board.points())).empty();
  if (size < 1 || size > request.most_stones || cells.size() != size || !on_board) std::abort();
}

// Calls read(source, request). The input's length picks the options, so that seeds stay real files.
template <class Read>
int fuzz_request(const std::uint8_t* data, std::size_t size, Read read) {
  PlayerFilter player("first player");
  Request request{Board(size % 8 == 7 ? 9 : 15), {}, kMaxMoves, size % 8 == 3 ? &player : nullptr};
  request.reach = [&](const Stones& stones, int count) { check_position(request, stones, count); };
  try {
    Source source = Source::from_memory({reinterpret_cast<const char*>(data), size});
    read(source, request);
    player.found();
  } catch (const InputError&) {
    // It is the one way to refuse an input.
  }
  return 0;
}

inline int fuzz(const std::uint8_t* data, std::size_t size, void (*reader)(Source&, Intake&)) {
  return fuzz_request(data, size, [&](Source& source, const Request& request) {
    Reading reading;
    Intake intake(request, reading);
    reader(source, intake);
  });
}

}  // namespace jouseki::testing
