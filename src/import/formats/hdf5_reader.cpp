// Reads the positions of one of our own result files, each as a line.
#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "import/receiver.h"
#include "result/reader.h"

namespace jouseki::importing {
namespace {

constexpr std::uint64_t kRowsAtOnce = 1 << 20;

std::optional<Fault> take_row(std::span<const Point> row, Intake& intake) {
  Stones stones{};
  for (std::size_t i = 0; i < row.size(); ++i) {
    if (row[i] >= intake.board().points()) return intake.off_board(fmt::format("point {}", row[i]));
    stones[i] = cell_of(intake.board(), row[i]);
  }
  return intake.take_game(std::span(stones).first(row.size()));
}

}  // namespace

void read_result(const std::filesystem::path& path, Intake& intake) {
  const result::Reader result(path);
  const std::string& name = intake.reading().name;
  intake.set_format("HDF5");
  if (const Board board = result.rule().board(); board != intake.board()) {
    return intake.skip(name, intake.other_board(board.size(), board.size()));
  }
  if (!result.has_positions() && result.variants() > 0) {
    throw InputError(name + " has counts but no positions; use --expert-of with its rule");
  }
  std::vector<Point> points;
  for (const Ending& ending : result.rule().endings()) {
    const int moves = ending.moves();
    for (std::uint64_t first = 0; first < result.variants(moves); first += kRowsAtOnce) {
      const std::uint64_t rows = std::min(kRowsAtOnce, result.variants(moves) - first);
      points.resize(rows * moves);
      result.read_positions(moves, first, points);
      for (std::uint64_t row = 0; row < rows; ++row) {
        if (const auto fault = take_row(std::span(points).subspan(row * moves, moves), intake)) {
          intake.skip(fmt::format("{}, /positions/{}, row {}", name, moves, first + row), *fault);
        }
      }
    }
  }
}

}  // namespace jouseki::importing
