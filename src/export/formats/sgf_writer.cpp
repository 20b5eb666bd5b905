// Writes one SGF game of renju (GM[4]), with a variation for each line.
#include <fmt/format.h>

#include "base/text.h"
#include "export/formats/tree_writer.h"
#include "jouseki/version.h"

namespace jouseki::exporting {
namespace {

std::string escaped(std::string_view text) {
  std::string value;
  for (const char letter : printable(text)) {
    if (letter == ']' || letter == '\\') value += '\\';
    value += letter;
  }
  return value;
}

std::string comment(std::string_view first_line, std::span<const std::string_view> lines) {
  std::string text = escaped(first_line);
  for (const std::string_view line : lines) text += "\n" + escaped(line);
  return "C[" + text + "]";
}

class SgfWriter : public TreeWriter {
 public:
  SgfWriter(const Contents& contents, io::OutputFile& file)
      : TreeWriter(contents, file), contents_(contents) {}

 private:
  static bool is_variation(const Move& move) { return !move.first_child || !move.last_child; }

  void begin(const Move& root, std::string& out) const override {
    out += fmt::format("(;FF[4]GM[4]CA[UTF-8]AP[jouseki:{}]SZ[{}]GN[{}]{}", version(),
                       contents_.rule.board().size(), escaped(contents_.rule.to_string()),
                       comment(contents_.selection, root.notes));
  }
  void enter(const Move& move, std::string& out) const override {
    if (is_variation(move)) out += "\n(";
    out += {';',
            move.number % 2 == 0 ? 'B' : 'W',
            '[',
            static_cast<char>('a' + move.column),
            static_cast<char>('a' + move.row),
            ']'};
    if (!move.notes.empty()) out += comment(move.notes.front(), move.notes.subspan(1));
  }
  void leave(const Move& move, std::string& out) const override {
    if (is_variation(move)) out += ')';
  }
  void end(std::string& out) const override { out += ")\n"; }

  const Contents& contents_;
};

}  // namespace

std::unique_ptr<Writer> make_sgf_writer(const Contents& contents, io::OutputFile& file) {
  return std::make_unique<SgfWriter>(contents, file);
}

}  // namespace jouseki::exporting
