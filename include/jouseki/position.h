// Boards, points and opening positions.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace jouseki {

// A point's number is row * size + column, with a1 = 0 at the bottom left.
using Point = std::uint8_t;

// An opening ends before a five or a forbidden move is possible.
inline constexpr int kMaxMoves = 8;

// A square board with a centre point.
class Board {
 public:
  static constexpr int kMinSize = 5;
  static constexpr int kMaxSize = 15;

  constexpr Board() = default;
  // Throws InputError unless the size is odd and from 5 to 15.
  explicit Board(int size);

  constexpr int size() const { return size_; }
  constexpr int points() const { return size_ * size_; }
  constexpr Point centre() const { return static_cast<Point>(points() / 2); }

  // Columns and rows count from 0, from the left and from the bottom.
  constexpr int column(Point point) const { return point % size_; }
  constexpr int row(Point point) const { return point / size_; }
  constexpr bool contains(int column, int row) const {
    return column >= 0 && column < size_ && row >= 0 && row < size_;
  }
  // Requires contains(column, row).
  constexpr Point point(int column, int row) const {
    return static_cast<Point>(row * size_ + column);
  }

  // The side of the smallest central square that holds the point.
  int square_of(Point point) const;

  // Such as "h8".
  std::string name(Point point) const;
  // Reads "h8" or "H8". Throws InputError for anything that is not a point of this board.
  Point parse(std::string_view name) const;

  friend bool operator==(Board, Board) = default;

 private:
  std::uint8_t size_ = kMaxSize;
};

// The identity of a variant. Two positions have the same key exactly when one is a rotation,
// reflection or transposition of the other. The rows of an ending ascend by key.
using Key = std::uint64_t;

namespace enumerate {
class Layout;
}

// Up to eight stones on different points, in the order of play. Black moves first.
class Position {
 public:
  explicit Position(Board board = {}) : board_(board) {}
  // Throws InputError where play() would.
  Position(Board board, std::span<const Point> moves);

  // Reads moves such as "h8 h9 j10", "H8H9J10" or "1. h8, 2. h9". Throws InputError.
  static Position parse(std::string_view text, Board board = {});
  // The canonical position that has this key. Requires a key of a position on that board.
  static Position from_key(Key key, Board board = {});

  Board board() const { return board_; }
  int size() const { return size_; }
  std::span<const Point> moves() const { return {moves_.data(), size_}; }
  Point operator[](int move) const { return moves_[move]; }
  bool occupied(Point point) const;

  // Adds the next stone. Throws InputError if the point is taken or off the board, or if the
  // position already has eight stones.
  void play(Point point);
  // A copy with one more stone.
  Position after(Point point) const;
  // The position after the first `count` moves. Throws InputError unless that is 0 to size().
  Position first(int count) const;

  Key key() const;
  // The one representative of this variant. Each colour plays from the centre outward.
  Position canonical() const { return from_key(key(), board_); }

  // Such as "h8 h9 j10".
  std::string to_string() const;

  // The same moves in the same order. To compare variants, compare keys.
  friend bool operator==(const Position&, const Position&) = default;

 private:
  friend class enumerate::Layout;  // The walk's stones need none of the checks of play().

  std::array<Point, kMaxMoves> moves_{};
  std::uint8_t size_ = 0;
  Board board_;
};

}  // namespace jouseki
