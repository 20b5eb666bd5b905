// Reads a Yixin or Rapfi database, plain or in an LZ4 frame. It is little-endian: a 32-bit count,
// then for each record a key and a body, each after its 16-bit length.
//
// A key is the game, the width and the height, then a signed x and y for each of Black's stones and
// then White's. It has no order of moves, so it gives one position and none that leads to it.
#include <fmt/format.h>

#include <utility>

#include "base/units.h"
#include "import/formats/readers.h"

namespace jouseki::importing {
namespace {

constexpr std::size_t kKeyHeader = 3;
constexpr int kLastGame = 2;  // freestyle, standard, renju

class DatabaseReader : ReadContext {
 public:
  explicit DatabaseReader(const ReadContext& context) : ReadContext(context) {}

  void read() {
    if (input.peek(io::Lz4Decoder::kMagic.size()).starts_with(io::Lz4Decoder::kMagic)) {
      input.start_lz4();
    }
    const std::size_t records = take_number(4);
    for (std::size_t i = 0; i < records; ++i) {
      const std::size_t key_size = take_number(2);
      if (key_size == 0) continue;
      to_evaluate_.reset();
      take_key(need(key_size));
      input.skip(key_size);
      const std::string_view body = need(take_number(2));
      if (to_evaluate_) take_body(body);
      input.skip(body.size());
    }
    if (!input.peek().empty())
      fail("more follows the " + counted(records, "record") + " announced");
    receiver.set_format(kName);
  }

 private:
  static constexpr std::string_view kName = "Yixin database";

  void take_key(std::string_view key) {
    const auto byte = [&](std::size_t at) { return static_cast<std::uint8_t>(key[at]); };
    if (key.size() < kKeyHeader || (key.size() - kKeyHeader) % 2 != 0 || byte(0) > kLastGame) {
      fail("this is no record of a Yixin or Rapfi database");
    }
    receiver.set_format(kName);
    game_ = byte(0);
    const int width = byte(1);
    const int height = byte(2);
    if (width == 0 && height == 0) return;  // metadata
    const auto fault = width == options.board.size() && height == width
                           ? take_position(key.substr(kKeyHeader))
                           : other_board(options.board, width, height);
    if (fault) errors.skip(input.location(), *fault);
  }

  std::optional<Fault> take_position(std::string_view points) {
    const Board board = options.board;
    const std::size_t turns = points.size() / 2;
    StonesOnBoard stones;
    for (std::size_t i = 0; i < turns; ++i) {
      const auto signed_byte = [&](std::size_t at) { return ((points[at] & 0xFF) ^ 0x80) - 0x80; };
      const int x = signed_byte(2 * i);
      const int y = signed_byte(2 * i + 1);
      if (x == -1 && y == -1) continue;  // a pass
      const Cell cell = cell_at(board, x, y);
      if (cell == kNoCell) return off_board(board, fmt::format("the point {},{}", x, y));
      if (stones.occupied(cell)) return repeated(board, cell);
      stones.add(i < (turns + 1) / 2 ? StonesOnBoard::kBlack : StonesOnBoard::kWhite, cell);
    }
    receiver.reach(stones);
    receiver.end_line(stones);
    if (receiver.wants_evaluations() && std::cmp_equal(stones.size(), turns)) to_evaluate_ = stones;
    return {};
  }

  void take_body(std::string_view body) const {
    std::optional<Evaluation> evaluation = evaluation_of_record(body);
    if (!evaluation) return;
    evaluation->game = game_;
    receiver.evaluate(*to_evaluate_, *evaluation);
  }

  std::size_t take_number(std::size_t size) {
    const std::string_view bytes = need(size);
    std::size_t number = 0;
    for (std::size_t i = size; i-- > 0;) number = number << 8 | (bytes[i] & 0xFF);
    input.skip(size);
    return number;
  }

  std::string_view need(std::size_t count) {
    const std::string_view bytes = input.peek(count);
    if (bytes.size() >= count) return bytes.substr(0, count);
    fail(receiver.received().format.empty() ? "this is no whole Yixin or Rapfi database"
                                            : "the database is cut short");
  }

  [[noreturn]] void fail(const std::string& what) {
    throw InputError(input.location() + ": " + what);
  }

  // Of the record whose key was read last.
  int game_ = 0;
  std::optional<StonesOnBoard> to_evaluate_;
};

}  // namespace

void read_database(const ReadContext& context) { DatabaseReader(context).read(); }

}  // namespace jouseki::importing
