#include "array/counts.h"

#include <fmt/format.h>

#include <thread>

#include "select/counts.h"

namespace jouseki::array {

tally::Tally tally_of(const select::Source& source, const Choice& choice, const Properties& by,
                      const Poll& poll) {
  const Board board = source.rule().board();
  select::FilterOptions options;
  if (choice.opening) options.opening = &find_opening(*choice.opening);
  if (choice.after) options.after = Position::parse(*choice.after, board);
  if (options.after && options.after->size() == 0)
    throw InputError("after needs at least one move");
  options.span = choice.span;
  if (choice.span && (choice.span < 1 || choice.span > board.size())) {
    throw InputError(fmt::format("span must be from 1 to {}", board.size()));
  }
  const std::thread::id caller = std::this_thread::get_id();
  return select::tally_of(source, options, by, [&](auto... /*progress*/) {
    if (std::this_thread::get_id() == caller) poll();
  });
}

}  // namespace jouseki::array
