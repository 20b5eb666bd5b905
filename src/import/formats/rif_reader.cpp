// Reads a RenjuNet database: XML with <player id name surname>, then <game black white><move>.
//
// It is one parse, in libxml2's recovery mode, so a mistake in a game costs only that game.
#include <fmt/format.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <strings.h>

#include <algorithm>
#include <exception>
#include <set>
#include <utility>

#include "base/text.h"
#include "import/formats/readers.h"
#include "import/move_text.h"

namespace jouseki::importing {
namespace {

// The parser stops when its root element closes, and after a broken <game> tag it closes one
// element too many. So the games go inside this many elements of ours, and one more marks the end.
constexpr int kOuterElements = 50;
constexpr const char* kEnd = "jouseki-end";

const char* chars(const xmlChar* text) { return reinterpret_cast<const char*>(text); }
bool is(const xmlChar* name, const char* wanted) { return ::strcasecmp(chars(name), wanted) == 0; }

// libxml2 gives five pointers for each: its name, two of its namespace, and both ends of its value.
std::string attribute(std::span<const xmlChar*> attributes, const char* name) {
  for (std::size_t i = 0; i < attributes.size(); i += 5) {
    if (is(attributes[i], name)) return {attributes[i + 3], attributes[i + 4]};
  }
  return {};
}

// The file as the parser gets it: in UTF-8, with every line where it was, and with all but players,
// games, moves and comments blanked. So a title, joined databases, or stray markup in a remark
// cannot end the parse, and no entity is ever declared.
class XmlText {
 public:
  explicit XmlText(io::InputFile& input) : input_(input) {
    for (int i = 0; i < kOuterElements; ++i) ready_ += "<games>";
  }

  // libxml2 calls this, and no exception may pass through it.
  static int read(void* text, char* room, int size) {
    auto& self = *static_cast<XmlText*>(text);
    while (std::ssize(self.ready_) < size && !self.ended) {
      try {
        self.add_tag();
      } catch (...) {
        self.failure = std::current_exception();
        self.ended = true;
      }
      if (self.ended) self.ready_ += fmt::format("<{}/>", kEnd);
    }
    const std::size_t count = self.ready_.copy(room, size);
    self.ready_.erase(0, count);
    return static_cast<int>(count);
  }

  bool ended = false;
  bool in_database = false;
  std::exception_ptr failure;  // that ended it early

 private:
  // Reads the next tag and the text before it.
  void add_tag() {
    const std::string_view bytes = input_.read_through('>', "a tag or its text");
    const std::string_view tag = bytes.substr(std::min(bytes.find('<'), bytes.size()));
    const bool closes = tag.starts_with("</");
    const std::string_view start = after_all(tag, is_among("</?"));
    const std::string name =
        fold(start.substr(0, start.size() - after_all(start, is_letter).size()));
    ended = bytes.empty();
    add(bytes.substr(0, bytes.size() - tag.size()), in_database);

    if (name == "xml") declare_encoding(tag);
    if (!in_database && tag.find("<!ENTITY") != tag.npos) {
      throw InputError(input_.next_line_location() +
                       ": the XML declares an entity, which a RenjuNet database never does");
    }
    if (name == "database" && !closes) ready_ += in_database ? "<cut/><database/>" : "<database/>";
    if (name == "database" || name == "game") in_database = !closes || name == "game";
    // A tag that holds a second '<' is broken, and the parser must say so.
    const bool wanted = name == "player" || name == "game" || name == "move" ||
                        tag.starts_with("<!-") || tag.starts_with("<![") ||
                        tag.find('<', 1) != tag.npos;
    add(tag, in_database && wanted);
  }

  void declare_encoding(std::string_view declaration) {
    std::string_view name =
        declaration.substr(std::min(declaration.find("encoding"), declaration.size()));
    name = after_all(after_all(name, is_letter), is_among(" =\"'"));
    input_.declare_encoding(std::string(name.substr(0, name.find_first_of("\"'"))));
  }

  void add(std::string_view bytes, bool wanted) {
    const auto start = std::ssize(ready_);
    ready_ += !wanted || is_ascii(bytes) ? bytes : std::string_view(input_.to_utf8(bytes));
    const auto blank = [&](unsigned char c) { return c != '\n' && (!wanted || c < ' '); };
    std::replace_if(ready_.begin() + start, ready_.end(), blank, ' ');
  }

  io::InputFile& input_;
  std::string ready_;
};

class RifReader : ReadContext {
 public:
  explicit RifReader(const ReadContext& context) : ReadContext(context), xml_(input) {}

  void read() {
    xmlSAXHandler handler{};
    handler.initialized = XML_SAX2_MAGIC;
    handler.startElementNs = [](void* self, auto name, auto, auto, int, auto, int count, int,
                                auto attributes) {
      call<&RifReader::open>(self, name, std::span(attributes, 5 * count));
    };
    handler.endElementNs = [](void* self, auto name, auto, auto) {
      call<&RifReader::close>(self, name);
    };
    handler.characters = handler.cdataBlock = call<&RifReader::add_text>;
    handler.serror = [](void* self, auto error) { call<&RifReader::take_error>(self, error); };
    parser_.reset(xmlCreateIOParserCtxt(&handler, this, XmlText::read, nullptr, &xml_,
                                        XML_CHAR_ENCODING_NONE));
    if (!parser_) throw std::bad_alloc();
    xmlCtxtUseOptions(parser_.get(), XML_PARSE_RECOVER | XML_PARSE_NOENT);
    xmlParseDocument(parser_.get());

    if (failure_ || xml_.failure) std::rethrow_exception(failure_ ? failure_ : xml_.failure);
    choose_player();
    if (receiver.received().format.empty()) fail("this XML has no RenjuNet <database>");
    if (!at_end_ && !xml_.ended) fail("the XML is too damaged to read on");
    if (!at_end_ || xml_.in_database) fail("the database is cut short");
  }

 private:
  // No exception may pass through libxml2.
  template <auto member, class... Arguments>
  static void call(void* reader, Arguments... arguments) {
    auto& self = *static_cast<RifReader*>(reader);
    try {
      if (!self.failure_ && !self.at_end_) (self.*member)(arguments...);
    } catch (...) {
      self.failure_ = std::current_exception();
    }
  }

  void open(const xmlChar* name, std::span<const xmlChar*> attributes) {
    at_end_ = is(name, kEnd);
    if ((!at_end_ && std::exchange(in_move_, false)) || is(name, "cut")) {
      errors.skip(location(), {Cause::unreadable, "what comes before this tag is cut short"});
    }
    if (is(name, "move")) {
      in_move_ = wanted_;
      text_.clear();
    } else if (is(name, "game")) {
      choose_player();
      wanted_ = options.player == nullptr || chosen_.contains(attribute(attributes, "black")) ||
                chosen_.contains(attribute(attributes, "white"));
      if (!wanted_) receiver.leave_out_game();
    } else if (is(name, "player") && options.player != nullptr) {
      players_.push_back(
          {.id = attribute(attributes, "id"),
           .name = attribute(attributes, "name") + " " + attribute(attributes, "surname"),
           .native_name = attribute(attributes, "native_name"),
           .public_id = attribute(attributes, "disp_id")});
    } else if (is(name, "database")) {
      choose_player();
      receiver.set_format("RenjuNet");
    }
  }

  void add_text(const xmlChar* text, int size) {
    if (!in_move_) return;
    text_.append(chars(text), size);
    if (text_.size() > io::InputFile::kLongestLine) fail("the moves are too long to be a game");
  }

  void close(const xmlChar* name) {
    if (!is(name, "move") || !std::exchange(in_move_, false)) return;
    moves_.clear();
    auto fault = parse_moves(text_, input, options.board, moves_);
    if (options.board != Board()) {
      fault = other_board(options.board, Board().size(), Board().size());
    }
    fault = receiver.take_game(moves_, fault);
    if (fault) errors.skip(location(), *fault);
  }

  // One mistake often gives several errors. So unless an error costs a game, it is reported only
  // if it is the first on its line.
  void take_error(const xmlError* error) {
    if (error->level != XML_ERR_FATAL) return;
    const std::string what =
        "bad XML: " + printable(trimmed(error->message == nullptr ? "" : error->message));

    const bool new_line = std::exchange(faulty_line_, error->line) != error->line;
    if (std::exchange(in_move_, false) || new_line)
      errors.skip(location(), {Cause::unreadable, what});
  }

  void choose_player() {
    if (players_.empty()) return;
    chosen_ = options.player->choose(players_);  // An id holds only in its own database.
    players_.clear();
  }

  std::string location() const { return input.line_location(xmlSAX2GetLineNumber(parser_.get())); }
  [[noreturn]] void fail(const std::string& what) const {
    throw InputError(location() + ": " + what);
  }

  XmlText xml_;
  std::unique_ptr<xmlParserCtxt, void (*)(xmlParserCtxt*)> parser_{nullptr, xmlFreeParserCtxt};
  std::exception_ptr failure_;
  int faulty_line_ = 0;

  bool at_end_ = false;

  std::vector<Player> players_;  // not yet chosen from
  std::set<std::string> chosen_;

  bool wanted_ = false;  // the current game
  bool in_move_ = false;
  std::string text_;
  std::vector<Cell> moves_;
};

}  // namespace

bool starts_rif(std::string_view text) {
  if (!text.starts_with('<')) return false;
  const std::string start = fold(text.substr(0, 16));
  return start.starts_with("<?xml") || start.starts_with("<!doctype") ||
         start.starts_with("<database");
}

void read_rif(const ReadContext& context) { RifReader(context).read(); }

}  // namespace jouseki::importing
