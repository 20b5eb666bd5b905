// Reads SGF games, with their variations and set-up stones.
//
// A node's stones are placed when the node ends, because the root may give the board's size and
// the players after them.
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

bool places_no_stone(std::string_view move) {
  if (move.size() <= 2) return move.empty() || move == "tt" || move == "TT";
  const std::string word = fold(move);
  return word == "pass" || word == "swap" || word == "resign";
}

class SgfReader : ReadContext {
 public:
  explicit SgfReader(const ReadContext& context) : ReadContext(context), scanner_(input) {}

  void read() {
    for (bool astray = false; scanner_.find_game_or_move();) {
      if (scanner_.next() == Token::open) {
        astray = false;
        start_game();
        while (!forks_.empty()) take(scanner_.next());
      } else if (!std::exchange(astray, true)) {
        errors.skip(input.location(), {Cause::unreadable, "this move is outside any brackets"});
      }
    }
  }

 private:
  struct Branch {
    StonesOnBoard stones;
    bool sound = true;
    bool forked = false;
  };
  struct Spot {
    int column;
    int row;
  };
  // The root's properties come in any order, so a fault in it is held until its players are known.
  struct Root {
    bool open = true;
    bool started = false;
    bool names_players = false;
    bool names_our_player = false;
    std::string charset;
    std::optional<std::pair<std::string, Fault>> fault;
  };

  void start_game() {
    forks_.assign(1, {});
    branch_ = {};
    root_ = {};
    changed_ = false;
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
      case Token::junk:
        if (branch_.sound) give_up({Cause::unreadable, "this text has no place in SGF"});
        return;
      case Token::end:
        throw InputError(input.location() + ": the file is cut short in a game");
    }
  }

  void open_branch() {
    end_node();
    if (forks_.size() == kDeepestNesting) {
      throw InputError(input.location() + ": brackets are nested deeper than the limit of " +
                       with_commas(kDeepestNesting));
    }
    branch_.forked = true;
    forks_.push_back(branch_);
    branch_.forked = false;
    nodes_in_branch_ = 0;
  }

  void close_branch() {
    end_node();
    if (branch_.sound && !branch_.forked) receiver.end_line(branch_.stones);
    branch_ = forks_.back();
    forks_.pop_back();
    if (forks_.empty()) receiver.end_game();
  }

  void end_node() {
    if (root_.open && root_.started) end_root();
    if (changed_ && branch_.sound) receiver.reach(branch_.stones);
    changed_ = false;
  }

  void end_root() {
    root_.open = false;
    if (root_.names_players && !root_.names_our_player) {
      receiver.leave_out_game();
      branch_.sound = false;
    } else if (root_.fault) {
      errors.skip(root_.fault->first, root_.fault->second);
    }
  }

  void take_value(std::string_view property, std::string_view value) {
    const bool move = property == "B" || property == "W";
    if (!move && (property == "GM" || property == "FF" || property == "SZ")) {
      const bool opens_branch = forks_.size() > 1 && nodes_in_branch_ == 1 && !changed_;
      if (opens_branch && (forks_.back().stones.size() > 0 || !forks_.back().sound)) restart();
    }
    root_.started = true;
    if (move) {
      take_move(property == "B" ? StonesOnBoard::kBlack : StonesOnBoard::kWhite, value);
    } else if (property == "AB" || property == "AW" || property == "AE") {
      set_up(property[1], value);
    } else if (property == "SZ") {
      check_size(value);
    } else if (options.player != nullptr && root_.open) {
      if (property == "CA") root_.charset = trimmed(value);
      if (property == "PB" || property == "PW") take_player(trimmed(value));
    }
  }

  // CA is often wrong, and a short name in GBK can be valid UTF-8. So a name is tried as it is said
  // to be encoded, which can find a player but not rule one out.
  void take_player(std::string_view name) {
    root_.names_players |= !name.empty();
    const std::string& said = options.encoding.empty() ? root_.charset : options.encoding;
    auto decoder = is_ascii(name) || said == "UTF-8" ? std::nullopt : io::Decoder::named(said);
    root_.names_our_player |= (decoder && options.player->matches(decoder->decode(name))) ||
                              options.player->matches(input.to_utf8(name));
  }

  // A new game has begun inside one that was cut short.
  void restart() {
    errors.skip(input.location(), {Cause::unreadable, "the game before this one is cut short"});
    start_game();
  }

  void take_move(int colour, std::string_view value) {
    if (value.size() > 2 && value.find("(;") != value.npos) return restart();
    if (value.size() != 2) value = trimmed(value);
    if (places_no_stone(value) || !branch_.sound) return;
    const auto spot = locate(value);
    if (!spot) return;
    const Cell cell = cell_at(options.board, spot->column, spot->row);
    if (branch_.stones.occupied(cell)) return give_up(repeated(options.board, cell));
    branch_.stones.add(colour, cell);
    changed_ = true;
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
    changed_ = true;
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
    if (trimmed(value).empty() || (!branch_.sound && !root_.open)) return;
    const auto [first, second] = halves(value);
    const auto columns = number_in(first);
    const auto rows = number_in(second);
    if (!columns || !rows) {
      give_up({Cause::unreadable, quote(value) + " is not the size of a board"});
    } else if (*columns != options.board.size() || *rows != *columns) {
      give_up(other_board(options.board, *columns, *rows));
    }
  }

  void give_up(const Fault& fault) {
    branch_.sound = false;
    if (root_.open) {
      root_.started = true;
      root_.fault = {input.location(), fault};
    } else {
      errors.skip(input.location(), fault);
    }
  }

  SgfScanner scanner_;
  std::vector<Branch> forks_;  // what each open bracket returns to
  Branch branch_;
  Root root_;
  bool changed_ = false;  // by the current node
  std::uint64_t nodes_in_branch_ = 0;
};

}  // namespace

void read_sgf(const ReadContext& context) {
  context.receiver.set_format("SGF");
  SgfReader(context).read();
}

}  // namespace jouseki::importing
