// Writes a table with the columns row, moves and openings, and then score if there are scores. The
// columns game and board follow unless they have their usual values, and then those of the scores'
// efforts, if any are known. No field needs quotes.
#include <algorithm>
#include <bit>
#include <charconv>

#include "export/formats/spelling.h"
#include "export/formats/writer.h"
#include "result/format.h"
#include "rules/opening_cache.h"

namespace jouseki::exporting {
namespace {

// For a number, with its sign and the comma or newline after it.
constexpr std::size_t kNumberRoom = 22;
// One of Black's three other stones and one of White's four make at most twelve openings.
constexpr std::size_t kLineRoom = 4 * kNumberRoom + (kMaxMoves + 12) * Spelling::kRoom;

char* write_codes(rules::OpeningSet set, char* out) {
  for (auto bits = set.to_ulong(); bits != 0;) {
    for (const char letter : openings()[std::countr_zero(bits)].code) *out++ = letter;
    bits &= bits - 1;
    if (bits != 0) *out++ = ' ';
  }
  return out;
}

char* write_score(const scores::Score& score, char* out) {
  if (score.value == result::kNoScore) return out;
  if (score.is_verdict) return std::ranges::copy(name_of(score.verdict(0)), out).out;
  return std::to_chars(out, out + kNumberRoom, score.value).ptr;
}

// A limit that is not known leaves its cell empty.
char* write_limit(std::uint64_t limit, char* out) {
  *out++ = ',';
  return limit == 0 ? out : std::to_chars(out, out + kNumberRoom, limit).ptr;
}

class CsvWriter : public Writer {
 public:
  CsvWriter(const Contents& contents, io::OutputFile& file)
      : contents_(contents),
        spelling_(contents.rule.board(), " ",
                  [&](Point point) { return contents.rule.board().name(point); }),
        file_(file) {
    std::string header = contents.scores_only ? "moves" : "row,moves,openings";
    if (contents.scored) header += ",score";
    // A table for renju on the usual board says so nowhere, as in other programs.
    const scores::Ruleset ruleset = contents.origin.ruleset;
    if (contents.scored &&
        (ruleset != scores::Ruleset::renju || ruleset != scores::ruleset_of(contents.rule))) {
      header += ",game";
      constant_cells_ += fmt::format(",{}", name_of(ruleset));
    }
    if (contents.rule.board() != Board()) {
      header += ",board";
      constant_cells_ += fmt::format(",{}", contents.rule.board().size());
    }
    if (contents.score_parts.nodes) header += ",effort_nodes";
    if (contents.score_parts.milliseconds) header += ",effort_ms";
    file_.write(header + '\n');
  }

  // Without flatten, GCC calls std::to_chars for each row, which costs a tenth of the time.
  [[gnu::flatten]] void prepare(Batch& batch) const override {
    rules::OpeningCache cache(*contents_.rule.ending(batch.moves));
    const bool in_full = !contents_.scores_only;
    const bool has_more = contents_.scored || !constant_cells_.empty();
    const std::size_t lines = batch.size();
    batch.text.reserve(lines * (kLineRoom + constant_cells_.size()));
    char* out = batch.text.data();
    for (std::size_t i = 0; i < lines; ++i) {
      const auto line = batch.line(i);
      if (in_full) {
        out = std::to_chars(out, out + kNumberRoom, batch.rows[i]).ptr;
        *out++ = ',';
        out = spelling_.write(line, out);
        *out++ = ',';
        out = write_codes(cache.openings(line), out);
      } else {
        out = spelling_.write(line, out);
      }
      if (has_more) out = write_other_cells(batch, i, out);
      *out++ = '\n';
    }
    batch.text.resize(out - batch.text.data());
  }

  void write(const Batch& batch) override { file_.write({batch.text.begin(), batch.text.end()}); }

 private:
  char* write_other_cells(const Batch& batch, std::size_t line, char* out) const {
    if (contents_.scored) {
      *out++ = ',';
      out = write_score(batch.scores[line], out);
    }
    out = std::ranges::copy(constant_cells_, out).out;
    const scores::Parts parts = contents_.score_parts;
    if (parts.nodes) out = write_limit(batch.scores[line].effort.nodes, out);
    if (parts.milliseconds) out = write_limit(batch.scores[line].effort.milliseconds, out);
    return out;
  }

  const Contents& contents_;
  Spelling spelling_;
  std::string constant_cells_;  // those of the game and the board, each after a comma
  io::OutputFile& file_;
};

}  // namespace

std::unique_ptr<Writer> make_csv_writer(const Contents& contents, io::OutputFile& file) {
  return std::make_unique<CsvWriter>(contents, file);
}

}  // namespace jouseki::exporting
