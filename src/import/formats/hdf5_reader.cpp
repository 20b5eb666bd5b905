// Reads the positions of one of our own result files, each as a line.
#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "import/formats/readers.h"
#include "result/reader.h"

namespace jouseki::importing {
namespace {

constexpr std::uint64_t kRowsAtOnce = 1 << 20;

Evaluation for_the_mover(std::int32_t for_black, bool is_verdict, std::size_t moves) {
  using enum Evaluation::Kind;
  const std::int64_t score = moves % 2 == 1 ? for_black : -std::int64_t{for_black};
  if (!is_verdict) return {number, score};
  return {score > 0 ? win : score < 0 ? loss : draw};
}

// Returns false if the row has a point off the board, or one twice.
bool take_row(std::span<const Point> row, std::int32_t for_black, bool is_verdict,
              const ReadContext& context) {
  const Board board = context.options.board;
  Stones stones{};
  for (std::size_t i = 0; i < row.size(); ++i) {
    if (row[i] >= board.points()) return false;
    stones[i] = cell_of(board, row[i]);
  }
  if (context.receiver.take_game(std::span(stones).first(row.size()))) return false;
  if (for_black != result::kNoScore) {
    context.options.on_evaluation(stones, static_cast<int>(row.size()),
                                  for_the_mover(for_black, is_verdict, row.size()));
  }
  return true;
}

}  // namespace

void read_result(const ReadContext& context, const std::filesystem::path& path) {
  const auto& [input, options, receiver, errors, pairs] = context;
  const Board board = options.board;
  const result::Reader result(path);
  if (const int size = result.rule().board().size(); size != board.size()) {
    return errors.skip(input.name(), other_board(board, size, size));
  }
  if (!result.has_positions() && result.variants() > 0) {
    errors.damage = {input.name() + " has counts but no positions", {Remedy::name_rule}};
    return;
  }
  const bool scored = receiver.wants_evaluations() && result.has_scores();
  std::vector<Point> points;
  std::vector<std::int32_t> scores;
  std::vector<std::uint8_t> verdicts;
  for (const Ending& ending : result.rule().endings()) {
    const int moves = ending.moves();
    for (std::uint64_t first = 0; first < result.variants(moves); first += kRowsAtOnce) {
      const std::uint64_t rows = std::min(kRowsAtOnce, result.variants(moves) - first);
      points.resize(rows * moves);
      result.read_positions(moves, first, points);
      scores.assign(rows, result::kNoScore);
      verdicts.resize(rows);
      if (scored) {
        result.read_scores(moves, first, scores);
        result.read_verdicts(moves, first, verdicts);
      }
      for (std::uint64_t row = 0; row < rows; ++row) {
        if (!take_row(std::span(points).subspan(row * moves, moves), scores[row],
                      verdicts[row] == 1, context)) {
          throw result::DamagedFile(path, fmt::format("is damaged: row {} of {} is no position",
                                                      first + row, result::positions_name(moves)));
        }
      }
    }
  }
}

}  // namespace jouseki::importing
