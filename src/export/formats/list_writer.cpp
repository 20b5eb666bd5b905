// Writes engines' opening lists: "h8h9j10", or "0,0, 0,1, 2,2", one position to a line.
#include <fmt/format.h>

#include "board/cells.h"
#include "export/formats/spelling.h"
#include "export/formats/writer.h"

namespace jouseki::exporting {
namespace {

Spelling spelling_of(Format format, Board board) {
  if (format == Format::pos) return {board, "", [&](Point point) { return board.name(point); }};
  return {board, ", ", [&](Point point) {
            const Offset offset = offset_of(board, point);
            return fmt::format("{},{}", offset.x, offset.y);
          }};
}

class ListWriter : public Writer {
 public:
  ListWriter(Format format, Board board, io::OutputFile& file)
      : spelling_(spelling_of(format, board)), file_(file) {}

  void prepare(Batch& batch) const override {
    const std::size_t lines = batch.size();
    batch.text.reserve(lines * (batch.moves * Spelling::kRoom + 1));
    char* out = batch.text.data();
    for (std::size_t i = 0; i < lines; ++i) {
      out = spelling_.write(batch.line(i), out);
      *out++ = '\n';
    }
    batch.text.resize(out - batch.text.data());
  }

  void write(const Batch& batch) override { file_.write({batch.text.begin(), batch.text.end()}); }

 private:
  Spelling spelling_;
  io::OutputFile& file_;
};

}  // namespace

std::unique_ptr<Writer> make_list_writer(Format format, Board board, io::OutputFile& file) {
  return std::make_unique<ListWriter>(format, board, file);
}

}  // namespace jouseki::exporting
