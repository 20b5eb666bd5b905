// Writes a RenLib library: a header, then a point byte and a flag byte for each node, depth first.
//
// RenLib's board is 15x15. A smaller one is written as the middle of it.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "export/formats/tree_writer.h"

namespace jouseki::exporting {
namespace {

constexpr std::size_t kHeaderBytes = 20;
constexpr int kSiblingFollows = 0x80;
constexpr int kLeaf = 0x40;
constexpr int kComment = 0x08;
// In a comment, it ends the part of one line and starts the part of many.
constexpr char kLongComment = 0x08;

class RenlibWriter : public TreeWriter {
 public:
  RenlibWriter(const Contents& contents, io::OutputFile& file)
      : TreeWriter(contents, file), margin_((Board::kMaxSize - contents.rule.board().size()) / 2) {}

 private:
  void begin(const Move& root, std::string& out) const override {
    out += "\xffRenLib\xff";
    out += {3, 0};  // the version
    out.resize(kHeaderBytes, '\xff');
    out += '\0';  // the root's point
    describe(root, out);
  }
  void enter(const Move& move, std::string& out) const override {
    out += static_cast<char>((move.row + margin_) << 4 | (move.column + margin_ + 1));
    describe(move, out);
  }

  // A node's flags, and its comment, which is pairs of bytes up to one that holds a NUL.
  static void describe(const Move& move, std::string& out) {
    out += static_cast<char>((move.last_child ? 0 : kSiblingFollows) | (move.leaf ? kLeaf : 0) |
                             (move.notes.empty() ? 0 : kComment));
    if (move.notes.empty()) return;
    const std::string text = fmt::format("{}{}", kLongComment, fmt::join(move.notes, "\r\n"));
    out.append(text).append(2 - text.size() % 2, '\0');
  }

  int margin_;
};

}  // namespace

std::unique_ptr<Writer> make_renlib_writer(const Contents& contents, io::OutputFile& file) {
  return std::make_unique<RenlibWriter>(contents, file);
}

}  // namespace jouseki::exporting
