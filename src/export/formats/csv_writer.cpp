// Writes a table: "row,moves,openings", and "score" if there are scores. No field needs quotes.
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
constexpr std::size_t kLineRoom = 2 * kNumberRoom + (kMaxMoves + 12) * Spelling::kRoom;

char* write_codes(rules::OpeningSet set, char* out) {
  for (auto bits = set.to_ulong(); bits != 0;) {
    for (const char letter : openings()[std::countr_zero(bits)].code) *out++ = letter;
    bits &= bits - 1;
    if (bits != 0) *out++ = ' ';
  }
  return out;
}

class CsvWriter : public Writer {
 public:
  CsvWriter(const Contents& contents, io::OutputFile& file)
      : contents_(contents),
        spelling_(contents.rule.board(), " ",
                  [&](Point point) { return contents.rule.board().name(point); }),
        file_(file) {
    file_.write(contents.scored ? "row,moves,openings,score\n" : "row,moves,openings\n");
  }

  void prepare(Batch& batch) const override {
    rules::OpeningCache cache(*contents_.rule.ending(batch.moves));
    const std::size_t lines = batch.size();
    batch.text.reserve(lines * kLineRoom);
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
        const std::int32_t score = batch.scores[i];
        if (score != result::kNoScore) out = std::to_chars(out, out + kNumberRoom, score).ptr;
      }
      *out++ = '\n';
    }
    batch.text.resize(out - batch.text.data());
  }

  void write(const Batch& batch) override { file_.write({batch.text.begin(), batch.text.end()}); }

 private:
  const Contents& contents_;
  Spelling spelling_;
  io::OutputFile& file_;
};

}  // namespace

std::unique_ptr<Writer> make_csv_writer(const Contents& contents, io::OutputFile& file) {
  return std::make_unique<CsvWriter>(contents, file);
}

}  // namespace jouseki::exporting
