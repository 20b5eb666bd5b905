// What every fuzz target checks: a reader either finishes or throws InputError, and passes on
// nothing but real positions.
#pragma once

#include <cstdint>
#include <cstdlib>

#include "import/receiver.h"

namespace jouseki::testing {

using namespace importing;

inline void check_position(const ReadOptions& options, const Stones& stones, int size) {
  Bitboard cells;
  for (int i = 0; i < size; ++i) cells |= Bitboard::of(stones.at(i));
  const bool on_board = (cells - Bitboard::below(options.board.points())).empty();
  if (size < 1 || size > options.max_stones || cells.size() != size || !on_board) std::abort();
}

// Calls read(source, request). The input's length picks the options, so that seeds stay real files.
template <class Read>
int fuzz_request(const std::uint8_t* data, std::size_t size, Read read) {
  PlayerFilter player("first player");
  ReadOptions options{
      Board(size % 8 == 7 ? 9 : 15), {}, kMaxMoves, size % 8 == 3 ? &player : nullptr};
  options.reach = [&](const Stones& stones, int count) { check_position(options, stones, count); };
  try {
    io::InputFile input = io::InputFile::from_memory({reinterpret_cast<const char*>(data), size});
    read(input, options);
    player.found();
  } catch (const InputError&) {
    // It is the one way to refuse an input.
  }
  return 0;
}

inline int fuzz(const std::uint8_t* data, std::size_t size,
                void (*reader)(io::InputFile&, Intake&)) {
  return fuzz_request(data, size, [&](io::InputFile& input, const ReadOptions& options) {
    Reading reading;
    Intake intake(options, reading);
    reader(input, intake);
  });
}

}  // namespace jouseki::testing
