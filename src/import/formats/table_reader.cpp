// Reads CSV tables with a game in each row's column `moves`, and perhaps its players in others.
#include <algorithm>
#include <functional>
#include <vector>

#include "base/text.h"
#include "import/formats/readers.h"
#include "import/move_text.h"
#include "io/csv.h"

namespace jouseki::importing {
namespace {

// Such as "black", "White Player", "player_black", "black_name", "player 1" and "PB".
bool names_players(std::string column) {
  std::erase_if(column, std::not_fn(is_letter));
  const auto remove = [&](std::string_view word) {
    const auto at = column.find(word);
    if (at != column.npos) column.erase(at, word.size());
    return at != column.npos;
  };
  bool person = false;
  for (const char* word : {"player", "user", "nick"}) person = remove(word) || person;
  const bool named = remove("fullname") || remove("name");
  return column == "black" || column == "white" || column == "pb" || column == "pw" ||
         (column.empty() && person) || ((column == "b" || column == "w") && (person || named));
}

class TableReader : ReadContext {
 public:
  explicit TableReader(const ReadContext& context)
      : ReadContext(context),
        table_(input, {"moves"}, [this](std::string_view line) { take_title(line); }) {
    receiver.set_format("CSV");
    for (std::size_t i = 0; i < table_.header().size(); ++i) {
      if (options.player != nullptr && names_players(table_.header()[i])) players_.push_back(i);
    }
  }

  void read() {
    for (;;) {
      try {
        if (!table_.next()) return;
        take_row();
      } catch (const io::BadRow& error) {
        errors.skip(Cause::unreadable, {error.what()});
      }
    }
  }

 private:
  void take_title(std::string_view line) {
    if (!starts_list(line)) return;
    errors.skip(input.line_location(), {Cause::unreadable, "these moves are above the header"});
  }

  void take_row() {
    Seats seats;
    for (const std::size_t i : players_) seats.add(*options.player, input.to_utf8(table_.cell(i)));
    if (seats.are_others()) return receiver.leave_out_game();
    moves_.clear();
    auto fault = parse_moves(table_[0], input, options.board, moves_);
    if (!fault && moves_.empty()) fault = {Cause::unreadable, "the row has no moves"};
    fault = receiver.take_game(moves_, fault);
    if (fault) errors.skip(table_.location(), *fault);
  }

  io::CsvReader table_;
  std::vector<std::size_t> players_;  // their columns
  std::vector<Cell> moves_;
};

}  // namespace

bool starts_table(std::string_view text) {
  return io::CsvReader::is_header(first_line(text), "moves");
}

void read_table(const ReadContext& context) { TableReader(context).read(); }

}  // namespace jouseki::importing
