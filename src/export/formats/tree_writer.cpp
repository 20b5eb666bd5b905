#include "export/formats/tree_writer.h"

#include <tbb/parallel_sort.h>

#include <algorithm>

#include "board/line.h"

namespace jouseki::exporting {
namespace {

constexpr std::size_t kBufferBytes = 1 << 18;

constexpr int shift_of(int number) { return 8 * (kMaxMoves - 1 - number); }

// The cell of a line's move, plus one. Zero if the line has ended.
constexpr int move_in(std::uint64_t line, int number) {
  return number < kMaxMoves ? static_cast<int>(line >> shift_of(number) & 0xff) : 0;
}

}  // namespace

TreeWriter::TreeWriter(const Contents& contents, io::OutputFile& file)
    : board_(contents.rule.board()), file_(file) {
  if (!contents.origin.layers.empty()) {
    about_scores_ = contents.origin.summary();
    notes_[0].emplace_back(about_scores_);
  }
  for (const auto& [line, note] : contents.notes) {
    if (line.size() > 0) lines_.push_back(pack_line(line));
    notes_[pack_line(line)].emplace_back(note);
  }
}

void TreeWriter::write(const Batch& batch) {
  const std::size_t lines = batch.size();
  for (std::size_t i = 0; i < lines; ++i) lines_.push_back(pack_line(board_, batch.line(i)));
}

std::span<const std::string_view> TreeWriter::notes_on(std::uint64_t line) const {
  const auto found = notes_.find(line);
  if (found == notes_.end()) return {};
  return found->second;
}

void TreeWriter::finish() {
  tbb::parallel_sort(lines_);
  begin({-1, 0, 0, true, true, lines_.empty(), notes_on(0)}, bytes_);
  write_children(lines_, 0);
  end(bytes_);
  file_.write(bytes_);
}

void TreeWriter::write_children(std::span<const std::uint64_t> lines, int number) {
  while (!lines.empty() && move_in(lines.front(), number) == 0) lines = lines.subspan(1);
  for (bool first = true; !lines.empty(); first = false) {
    const int played = move_in(lines.front(), number);
    const std::span branch(lines.begin(), std::ranges::find_if(lines, [&](std::uint64_t line) {
                             return move_in(line, number) != played;
                           }));
    lines = lines.subspan(branch.size());

    const Point point = point_of(board_, static_cast<Cell>(played - 1));
    const Move move{.number = number,
                    .column = board_.column(point),
                    .row = board_.size() - 1 - board_.row(point),
                    .first_child = first,
                    .last_child = lines.empty(),
                    .leaf = move_in(branch.back(), number + 1) == 0,
                    .notes = notes_on(branch.front() >> shift_of(number) << shift_of(number))};
    enter(move, bytes_);
    if (!move.leaf) write_children(branch, number + 1);
    leave(move, bytes_);
    if (bytes_.size() >= kBufferBytes) {
      file_.write(bytes_);
      bytes_.clear();
    }
  }
}

}  // namespace jouseki::exporting
