// Writes a RenLib library: a header, then a point byte and a flag byte for each node, depth first.
//
// RenLib's board is 15x15. A smaller one is written as the middle of it.
#include "export/formats/tree_writer.h"

namespace jouseki::exporting {
namespace {

constexpr std::size_t kHeaderBytes = 20;
constexpr int kSiblingFollows = 0x80;
constexpr int kLeaf = 0x40;

class RenlibWriter : public TreeWriter {
 public:
  RenlibWriter(Board board, io::OutputFile& file)
      : TreeWriter(board, file), margin_((Board::kMaxSize - board.size()) / 2) {}

 private:
  void begin(bool empty, std::string& out) const override {
    out += "\xffRenLib\xff";
    out += {3, 0};  // the version
    out.resize(kHeaderBytes, '\xff');
    out += {0, static_cast<char>(empty ? kLeaf : 0)};  // the root
  }
  void enter(const Move& move, std::string& out) const override {
    out += static_cast<char>((move.row + margin_) << 4 | (move.column + margin_ + 1));
    out += static_cast<char>((move.last_child ? 0 : kSiblingFollows) | (move.leaf ? kLeaf : 0));
  }

  int margin_;
};

}  // namespace

std::unique_ptr<Writer> make_renlib_writer(const Contents& contents, io::OutputFile& file) {
  return std::make_unique<RenlibWriter>(contents.rule.board(), file);
}

}  // namespace jouseki::exporting
