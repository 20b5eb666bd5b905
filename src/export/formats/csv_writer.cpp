// Writes a table: "row,moves,openings", "score" if there are scores, and the game and the board if
// they are not the usual ones. No field needs quotes.
#include <algorithm>
#include <bit>
#include <charconv>

#include "export/formats/spelling.h"
#include "export/formats/writer.h"
#include "result/format.h"
#include "rules/opening_cache.h"
#include "score_files/columns.h"

namespace jouseki::exporting {
namespace {

// For a number, with its sign and the comma or newline after it.
constexpr std::size_t kNumberRoom = 22;
// One of Black's three other stones and one of White's four make at most twelve openings.
constexpr std::size_t kLineRoom = 2 * kNumberRoom + (kMaxMoves + 12) * Spelling::kRoom;

char* write_codes(rules::OpeningSet set, char* out) {
  for (auto bits = set.to_ulong(); bits != 0;) {
    for (const char letter : openings()[std::countr_zero(bits)].code) *out++ = letter;
    bits &= bits - 1;
    if (bits != 0) *out++ = ' ';
  }
  return out;
}

char* write_score(scores::Score score, char* out) {
  if (score.value == result::kNoScore) return out;
  if (score.is_verdict) return std::ranges::copy(name_of(score.verdict(0)), out).out;
  return std::to_chars(out, out + kNumberRoom, score.value).ptr;
}

class CsvWriter : public Writer {
 public:
  CsvWriter(const Contents& contents, io::OutputFile& file)
      : contents_(contents),
        spelling_(contents.rule.board(), " ",
                  [&](Point point) { return contents.rule.board().name(point); }),
        columns_(contents.rule,
                 contents.scored ? std::optional(contents.origin.ruleset) : std::nullopt),
        file_(file) {
    file_.write(
        fmt::format("row,moves,openings{}{}\n", contents.scored ? ",score" : "", columns_.header));
  }

  void prepare(Batch& batch) const override {
    rules::OpeningCache cache(*contents_.rule.ending(batch.moves));
    const std::size_t lines = batch.size();
    batch.text.reserve(lines * (kLineRoom + columns_.cells.size()));
    char* out = batch.text.data();
    for (std::size_t i = 0; i < lines; ++i) {
      const auto line = batch.line(i);
      out = std::to_chars(out, out + kNumberRoom, batch.rows[i]).ptr;
      *out++ = ',';
      out = spelling_.write(line, out);
      *out++ = ',';
      out = write_codes(cache.openings(line), out);
      if (contents_.scored) {
        *out++ = ',';
        out = write_score(batch.scores[i], out);
      }
      for (const char letter : columns_.cells) *out++ = letter;
      *out++ = '\n';
    }
    batch.text.resize(out - batch.text.data());
  }

  void write(const Batch& batch) override { file_.write({batch.text.begin(), batch.text.end()}); }

 private:
  const Contents& contents_;
  Spelling spelling_;
  score_files::ContextColumns columns_;
  io::OutputFile& file_;
};

}  // namespace

std::unique_ptr<Writer> make_csv_writer(const Contents& contents, io::OutputFile& file) {
  return std::make_unique<CsvWriter>(contents, file);
}

}  // namespace jouseki::exporting
