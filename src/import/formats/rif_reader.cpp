// Reads a RenjuNet database: XML with <player id name surname>, then <game black white><move>.
//
// Expat cannot go on after a mistake in the XML. So it gets the text in pieces that start at each
// player and game, and after a mistake a new parser takes over at the next. A database declares no
// entities, and a file that does is refused, so none is ever expanded or fetched.
#include <expat.h>
#include <fmt/format.h>
#include <strings.h>

#include <algorithm>
#include <exception>
#include <set>
#include <utility>

#include "base/text.h"
#include "base/units.h"
#include "import/move_text.h"

namespace jouseki::importing {
namespace {

constexpr std::string_view kGameTag = "<game ";
constexpr std::string_view kPlayerTag = "<player ";
constexpr std::size_t kLongestTag = io::InputFile::kLongestLine;
constexpr int kDeepestElement = 100;

bool is(const char* name, const char* wanted) { return ::strcasecmp(name, wanted) == 0; }

bool starts_record(std::string_view text) {
  return text.starts_with(kGameTag) || text.starts_with(kPlayerTag);
}

std::string attribute(const char** attributes, const char* name) {
  for (; *attributes != nullptr; attributes += 2) {
    if (is(attributes[0], name)) return attributes[1];
  }
  return {};
}

// The text with nothing that XML forbids. A byte that is not UTF-8 is taken for Latin-1.
std::string legal_text(std::string_view text) {
  const auto plain = [](char c) { return (c >= ' ' && c <= '~') || c == '\n'; };
  if (std::ranges::all_of(text, plain)) return std::string(text);
  std::u32string characters = decode_utf8(text);
  for (char32_t& c : characters) {
    if (c == U'\uFFFD' && !text.starts_with("\uFFFD")) {
      c = static_cast<unsigned char>(text.front());
      text.remove_prefix(1);
    } else {
      text.remove_prefix(encode_utf8({&c, 1}).size());
    }
    if (c < U' ' && c != U'\n') c = U' ';
  }
  return encode_utf8(characters);
}

class RifReader {
 public:
  RifReader(io::InputFile& input, Intake& intake) : input_(input), intake_(intake) {}

  void read() {
    input_.decode_text();
    for (std::string_view piece = next_piece(); !piece.empty(); piece = next_piece()) {
      if (!parser_ && !seen_root_ && piece.starts_with('<')) start_parser();
      // Databases may have been joined, so what comes after the end counts too.
      if ((!parser_ || finished_) && seen_root_ && starts_record(piece)) {
        start_parser();
        parse(piece.starts_with(kGameTag) ? "<database><games>" : "<database><players>");
      }
      if (parser_ && !finished_) parse(legal_text(piece));
      line_ += std::ranges::count(piece, '\n');
      input_.skip(piece.size());
    }
    if (!seen_root_) throw InputError(input_.line_place(1) + ": there is no <database> element");
    if (!parser_ || finished_) return;
    parse("", true);  // Expat may have held back the end of the text.
    if (!finished_) throw InputError(input_.line_place(line_) + ": the database is cut short");
  }

 private:
  // Up to the first tag, to the next record, or to a character near the end of what is at hand.
  std::string_view next_piece() {
    constexpr std::size_t kPlenty = 4096;
    const std::string_view text = input_.peek(kPlenty);
    std::size_t end = text.find('<', 1);
    while ((parser_ || seen_root_) && end != text.npos && !starts_record(text.substr(end))) {
      end = text.find('<', end + 1);
    }
    if (end == text.npos && text.size() >= kPlenty) {
      end = text.size() - 2 * kPlayerTag.size();
      for (int i = 0; i < 3 && (text[end] & 0xC0) == 0x80; ++i) --end;
    }
    return text.substr(0, end);
  }

  // Calls a member for Expat, through which no exception may pass.
  template <auto member, class... Arguments>
  static void call(void* reader, Arguments... arguments) {
    auto& self = *static_cast<RifReader*>(reader);
    try {
      if (!self.failure_) (self.*member)(arguments...);
    } catch (...) {
      self.failure_ = std::current_exception();
      XML_StopParser(self.parser_.get(), XML_FALSE);
    }
  }

  void start_parser() {
    parser_.reset(XML_ParserCreate("UTF-8"));
    if (!parser_) throw std::bad_alloc();
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(parser_.get(), call<&RifReader::open>, call<&RifReader::close>);
    XML_SetCharacterDataHandler(parser_.get(), call<&RifReader::add_text>);
    XML_SetEntityDeclHandler(
        parser_.get(), [](void* reader, auto...) { call<&RifReader::refuse_entity>(reader); });
    first_line_ = line_;
    depth_ = 0;
    finished_ = false;
    in_move_ = false;
    since_tag_ = 0;
  }

  void parse(std::string_view text, bool last = false) {
    since_tag_ += text.size();
    const XML_Status status =
        XML_Parse(parser_.get(), text.data(), static_cast<int>(text.size()), last ? 1 : 0);
    if (failure_) std::rethrow_exception(failure_);
    if (since_tag_ > kLongestTag) {
      fail("a tag or its text is longer than the limit of " + with_commas(kLongestTag) + " bytes");
    }
    if (status == XML_STATUS_OK || finished_ || last) return;
    const std::string what =
        fmt::format("bad XML: {}", XML_ErrorString(XML_GetErrorCode(parser_.get())));
    if (!seen_root_) fail(what + ", before any RenjuNet <database>");
    intake_.skip(place(), {Cause::unreadable, what});
    parser_.reset();
  }

  void open(const char* name, const char** attributes) {
    since_tag_ = 0;
    if (++depth_ > kDeepestElement) {
      fail(fmt::format("elements are nested deeper than the limit of {}", kDeepestElement));
    }
    if (!seen_root_ && !is(name, "database")) {
      fail(fmt::format("this XML holds {}, not a RenjuNet <database>", quote(name)));
    }
    seen_root_ = true;
    intake_.set_format("RenjuNet");
    if (is(name, "player") && intake_.player() != nullptr) {
      ids_.push_back(attribute(attributes, "id"));
      names_.push_back(attribute(attributes, "name") + " " + attribute(attributes, "surname"));
    } else if (is(name, "game")) {
      choose_player();
      wanted_ = intake_.player() == nullptr || chosen_.contains(attribute(attributes, "black")) ||
                chosen_.contains(attribute(attributes, "white"));
      if (!wanted_) intake_.skip_others_game();
    } else if (is(name, "move")) {
      in_move_ = wanted_;
      text_.clear();
    }
  }

  void add_text(const char* text, int size) {
    if (!in_move_) return;
    text_.append(text, size);
    if (text_.size() > kLongestTag) fail("the moves are too long to be a game");
  }

  void close(const char* name) {
    since_tag_ = 0;
    finished_ = --depth_ == 0;
    if (finished_) choose_player();
    if (!is(name, "move") || !std::exchange(in_move_, false)) return;
    moves_.clear();
    auto fault = parse_moves(text_, intake_, moves_);
    if (intake_.board() != Board()) fault = intake_.other_board(Board().size(), Board().size());
    if (!fault) fault = intake_.take_game(moves_);
    if (fault) intake_.skip(place(), *fault);
  }

  void choose_player() {
    if (names_.empty()) return;
    chosen_.clear();  // An id holds only in its own database.
    for (const std::size_t i : intake_.player()->choose(names_)) chosen_.insert(ids_[i]);
    names_.clear();
    ids_.clear();
  }

  [[noreturn]] void refuse_entity() const {
    fail("the XML declares an entity, which a RenjuNet database never does");
  }

  std::string place() const {
    return input_.line_place(first_line_ + XML_GetCurrentLineNumber(parser_.get()) - 1);
  }
  [[noreturn]] void fail(const std::string& what) const { throw InputError(place() + ": " + what); }

  io::InputFile& input_;
  Intake& intake_;
  std::uint64_t line_ = 1;  // of the next piece

  std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser_{nullptr, XML_ParserFree};
  std::uint64_t first_line_ = 1;  // of this parser's text
  std::size_t since_tag_ = 0;     // bytes that Expat may be holding
  std::exception_ptr failure_;
  int depth_ = 0;
  bool seen_root_ = false;
  bool finished_ = false;

  std::vector<std::string> ids_;  // with names_, the players not yet chosen from
  std::vector<std::string> names_;
  std::set<std::string> chosen_;

  bool wanted_ = false;  // the current game
  bool in_move_ = false;
  std::string text_;
  std::vector<Cell> moves_;
};

}  // namespace

void read_rif(io::InputFile& input, Intake& intake) { RifReader(input, intake).read(); }

}  // namespace jouseki::importing
