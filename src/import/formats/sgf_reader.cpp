// Reads SGF games, with their variations and set-up stones.
//
// A game may give its board's size and its players after its first stones. So its positions are
// held until the end of the first node that has stones.
#include <algorithm>
#include <utility>
#include <vector>

#include "base/text.h"
#include "base/units.h"
#include "import/formats/readers.h"
#include "import/formats/sgf_scanner.h"

namespace jouseki::importing {
namespace {

using Token = SgfScanner::Token;

std::optional<int> number_in(std::string_view text) { return parse_number<int>(trimmed(text)); }

// The two sides of "a:b", or the one value twice.
std::pair<std::string_view, std::string_view> halves(std::string_view value) {
  const auto colon = value.find(':');
  return {value.substr(0, colon), colon == value.npos ? value : value.substr(colon + 1)};
}

bool is_pass(std::string_view move) {
  if (move.size() <= 2) return move.empty() || move == "tt" || move == "TT";
  return fold(move) == "pass";
}

// It stands in a move's place, and takes no turn.
bool is_remark(std::string_view move) {
  return move.size() > 2 && (fold(move) == "swap" || fold(move) == "resign");
}

class SgfReader : ReadContext {
 public:
  explicit SgfReader(const ReadContext& context) : ReadContext(context), scanner_(input) {}

  void read() {
    try {
      read_games();
    } catch (const InputError&) {
      end_head();  // What came before the damage counts.
      throw;
    }
  }

 private:
  static constexpr int kEither = -1;

  struct Branch {
    StonesOnBoard stones;
    std::int8_t to_move = StonesOnBoard::kBlack;  // or kEither, after a set-up
    bool sound = true;
    bool forked = false;
    bool strayed = false;  // It has had text that was not understood.
  };
  struct Spot {
    int column;
    int row;
  };
  // What a game says up to its first stones, which is held until it is known to count.
  struct Head {
    bool open = true;
    Seats seats;
    std::vector<StonesOnBoard> positions;
    std::optional<std::pair<std::string, Fault>> fault;
  };

  void read_games() {
    using Found = SgfScanner::Found;
    for (Found last = Found::game, found{}; (found = scanner_.find_game()) != Found::end;
         last = found) {
      if (found == Found::game) {
        receiver.set_format("SGF");
        scanner_.next();
        start_game();
        while (!forks_.empty()) take(scanner_.next());
      } else if (last == Found::game) {
        errors.skip(input.location(),
                    {Cause::unreadable, "this is outside the brackets of any game"});
      }
    }
    if (receiver.received().format.empty() && errors.skipped_lines() == 0) {
      throw InputError(input.name() + " has no SGF game, which would start with '(;'");
    }
  }

  void start_game() {
    forks_.assign(1, {});
    branch_ = {};
    head_ = {};
    charset_.clear();
    names_players_ = set_up_ = false;
    nodes_in_branch_ = 0;
  }

  void take(Token token) {
    switch (token) {
      case Token::value:
        return take_value(scanner_.property(), scanner_.value());
      case Token::node:
        ++nodes_in_branch_;
        return end_node();
      case Token::open:
        return open_branch();
      case Token::close:
        return close_branch();
      case Token::stray:
        return query("this text has no place in SGF, and is passed over");
      case Token::unclosed:
        return query("this value lacks its ']'");
      case Token::end:
        throw InputError(input.location() + ": the file is cut short in a game");
    }
  }

  void open_branch() {
    end_node();
    if (head_.open) names_players_ |= head_.seats.are_named();
    end_head();
    if (forks_.size() == kDeepestNesting) {
      throw InputError(input.location() + ": brackets are nested deeper than the limit of " +
                       with_commas(kDeepestNesting));
    }
    branch_.forked = true;
    forks_.push_back(branch_);
    branch_.forked = false;
    nodes_in_branch_ = 0;
    // In a collection, each variation from the empty board is a game with its own players.
    if (branch_.sound && branch_.stones.size() == 0 && !names_players_) head_ = {};
  }

  void close_branch() {
    end_head();
    if (branch_.sound && !branch_.forked) receiver.end_line(branch_.stones);
    branch_ = forks_.back();
    forks_.pop_back();
  }

  void end_node() {
    end_set_up();
    if (branch_.stones.size() > 0) end_head();
  }

  void end_set_up() {
    if (std::exchange(set_up_, false) && branch_.sound) reach();
  }

  void end_head() {
    end_set_up();
    if (!std::exchange(head_.open, false)) return;
    if (head_.seats.are_others()) {
      receiver.leave_out_game();
      branch_.sound = false;
      return;
    }
    if (head_.fault) errors.skip(head_.fault->first, head_.fault->second);
    for (const StonesOnBoard& stones : head_.positions) receiver.reach(stones);
  }

  void reach() {
    if (head_.open && head_.positions.size() == kLongestGame) end_head();
    if (head_.open) {
      head_.positions.push_back(branch_.stones);
    } else if (branch_.sound) {
      receiver.reach(branch_.stones);
    }
  }

  void take_value(std::string_view property, std::string_view value) {
    if (property == "B" || property == "W") {
      return take_move(property == "B" ? StonesOnBoard::kBlack : StonesOnBoard::kWhite, value);
    }
    if (property == "GM" || property == "FF" || property == "SZ") {
      const Branch& fork = forks_.back();
      const bool opens_branch =
          forks_.size() > 1 && nodes_in_branch_ == 1 && branch_.stones.size() == fork.stones.size();
      if (opens_branch && (fork.stones.size() > 0 || !fork.sound)) restart();
    }
    if (property == "AB" || property == "AW" || property == "AE") {
      set_up(property[1], value);
    } else if (scanner_.may_be_a_move()) {
      query("this may be a move, but its property is neither B nor W");
    } else if (property == "SZ") {
      check_size(value);
    } else if (options.player != nullptr && head_.open) {
      if (property == "CA") charset_ = trimmed(value);
      if (property == "PB" || property == "PW") take_player(value);
    }
  }

  // CA is often wrong, and a short name in GBK can be valid UTF-8. So a name is tried as it is said
  // to be encoded, which can find a player but not rule one out.
  void take_player(std::string_view name) {
    const std::string& said = options.encoding.empty() ? charset_ : options.encoding;
    auto decoder = is_ascii(name) || said == "UTF-8" ? std::nullopt : io::Decoder::named(said);
    if (decoder) head_.seats.add(*options.player, decoder->decode(name));
    if (!decoder || head_.seats.are_others()) head_.seats.add(*options.player, input.to_utf8(name));
  }

  // A new game has begun inside one that was cut short.
  void restart() {
    errors.skip(input.location(), {Cause::unreadable, "the game before this one is cut short"});
    start_game();
  }

  void take_move(int colour, std::string_view value) {
    if (value.size() != 2) value = trimmed(value);
    if (!branch_.sound || is_remark(value)) return;
    end_set_up();
    check_turn(colour);
    if (is_pass(value) || !branch_.sound) return;
    const auto spot = locate(value);
    if (!spot) return;
    const Cell cell = cell_at(options.board, spot->column, spot->row);
    if (branch_.stones.occupied(cell)) return give_up(repeated(options.board, cell));
    branch_.stones.add(colour, cell);
    reach();
  }

  // Some files use moves to set up stones. But after stray text, a move has surely been lost.
  void check_turn(int colour) {
    const int expected = std::exchange(branch_.to_move, static_cast<std::int8_t>(colour ^ 1));
    if (expected != (colour ^ 1) || branch_.stones.size() >= options.max_stones) return;
    const std::string what =
        colour == StonesOnBoard::kBlack ? "Black moves out of turn" : "White moves out of turn";
    if (branch_.strayed) return give_up({Cause::unreadable, what});
    errors.query(input.location(), what);
  }

  void query(const std::string& what) {
    branch_.strayed = true;
    errors.query(input.location(), what);
  }

  // `kind` is 'B', 'W', or 'E' for empty.
  void set_up(char kind, std::string_view value) {
    if (!branch_.sound || trimmed(value).empty()) return;
    const auto [first, last] = halves(value);
    const auto from = locate(trimmed(first));
    const auto to = from ? locate(trimmed(last)) : from;
    if (!from || !to) return;
    const auto [left, right] = std::minmax(from->column, to->column);
    const auto [bottom, top] = std::minmax(from->row, to->row);
    for (int column = left; column <= right; ++column) {
      for (int row = bottom; row <= top; ++row) {
        const Cell cell = cell_at(options.board, column, row);
        branch_.stones.clear(cell);
        if (kind != 'E')
          branch_.stones.add(kind == 'B' ? StonesOnBoard::kBlack : StonesOnBoard::kWhite, cell);
      }
    }
    set_up_ = true;
    branch_.to_move = kEither;
  }

  // Reads "hh", or "h8" as some programs write it. Gives up the branch if it is no point.
  std::optional<Spot> locate(std::string_view point) {
    const auto letter = [&](std::size_t at) {
      const int index = at < point.size() ? (point[at] | 0x20) - 'a' : -1;
      return index < 26 ? index : -1;
    };
    const Board board = options.board;
    Spot spot{letter(0), board.size() - 1 - letter(1)};
    if (spot.column < 0 || letter(1) < 0 || point.size() != 2) {
      const auto number = spot.column < 0 ? std::nullopt : number_in(point.substr(1));
      if (number.value_or(-1) < 0) {
        give_up({Cause::unreadable, quote(point) + " is not a point"});
        return {};
      }
      spot.row = number.value_or(0) - 1;
    }
    if (board.contains(spot.column, spot.row)) return spot;
    give_up(off_board(options.board, quote(point)));
    return {};
  }

  void check_size(std::string_view value) {
    if (trimmed(value).empty() || (!branch_.sound && !head_.open)) return;
    const auto [first, second] = halves(value);
    const auto columns = number_in(first);
    const auto rows = number_in(second);
    if (!columns || !rows) {
      give_up({Cause::unreadable, quote(value) + " is not the size of a board"});
    } else if (*columns != options.board.size() || *rows != *columns) {
      head_.positions.clear();
      give_up(other_board(options.board, *columns, *rows));
    }
  }

  void give_up(const Fault& fault) {
    branch_.sound = false;
    if (head_.open) {
      head_.fault = {input.location(), fault};
    } else {
      errors.skip(input.location(), fault);
    }
  }

  SgfScanner scanner_;
  std::vector<Branch> forks_;  // what each open bracket returns to
  Branch branch_;
  Head head_;
  std::string charset_;
  bool names_players_ = false;  // for all of the game's variations
  bool set_up_ = false;         // Stones were set up, and the position is not yet passed on.
  std::uint64_t nodes_in_branch_ = 0;
};

}  // namespace

void read_sgf(const ReadContext& context) { SgfReader(context).read(); }

}  // namespace jouseki::importing
