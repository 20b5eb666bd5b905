// Reads a RenjuNet database: XML with <player id name surname>, then <game black white><move>.
//
// It is one parse, in libxml2's recovery mode, so a mistake in the XML costs only its own game. A
// database declares no entities, and a file that does is refused, so none is ever expanded.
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

// The parser stops when its root element closes. But databases may have been joined, and after a
// broken start tag the parser closes one element too many. So the database goes inside this many
// elements of ours, and one more marks the end of the file.
constexpr int kOuterElements = 50;
constexpr const char* kOuter = "jouseki-outer";
constexpr const char* kEnd = "jouseki-end";

const char* chars(const xmlChar* text) { return reinterpret_cast<const char*>(text); }
bool is(const xmlChar* name, const char* wanted) { return ::strcasecmp(chars(name), wanted) == 0; }

bool starts_with(std::string_view text, std::string_view start) {
  return text.size() >= start.size() && ::strncasecmp(text.data(), start.data(), start.size()) == 0;
}

// libxml2 gives five pointers for each: its name, two of its namespace, and both ends of its value.
std::string attribute(std::span<const xmlChar*> attributes, const char* name) {
  for (std::size_t i = 0; i < attributes.size(); i += 5) {
    if (is(attributes[i], name)) return {attributes[i + 3], attributes[i + 4]};
  }
  return {};
}

// The file as the parser gets it: in UTF-8, with no title, declaration or control character, and
// with every line where it was. Left to decode it, the parser would stop or turn to Latin-1 at a
// stray byte, and would trust a declaration that an editor has made untrue.
class XmlText {
 public:
  explicit XmlText(io::InputFile& input) : input_(input) {}

  bool ended() const { return ended_; }

  int read(char* room, int size) {
    while (std::ssize(ready_) < size && !ended_) add_tag();
    const std::size_t count = ready_.copy(room, size);
    ready_.erase(0, count);
    return static_cast<int>(count);
  }

 private:
  // Reads the next tag and the text before it.
  void add_tag() {
    const std::string_view bytes = input_.read_through('>', "a tag or its text");
    ended_ = bytes.empty();
    if (ended_) ready_ += fmt::format("<{}/>", kEnd);
    const std::string_view before = bytes.substr(0, bytes.find('<'));
    const std::string_view tag = bytes.substr(before.size());
    const bool declaration = starts_with(tag, "<?xml");
    add(before, !in_xml_);
    in_xml_ |= !tag.empty();
    if (const auto at = tag.find("encoding"); declaration && at != tag.npos) {
      const std::string_view name =
          after_all(after_all(tag.substr(at), is_letter), is_among(" =\"'"));
      input_.declare_encoding(std::string(name.substr(0, name.find_first_of("\"'"))));
    }
    for (; outer_ < kOuterElements && starts_with(tag, "<database"); ++outer_) {
      ready_ += fmt::format("<{}>", kOuter);
    }
    add(tag, declaration);
  }

  void add(std::string_view bytes, bool blank) {
    const auto start = std::ssize(ready_);
    ready_ += is_ascii(bytes) ? bytes : std::string_view(input_.to_utf8(bytes));
    const auto unwanted = [&](unsigned char c) { return c != '\n' && (blank || c < ' '); };
    std::replace_if(ready_.begin() + start, ready_.end(), unwanted, ' ');
  }

  io::InputFile& input_;
  std::string ready_;
  int outer_ = 0;
  bool in_xml_ = false;
  bool ended_ = false;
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
    handler.entityDecl = [](void* self, auto...) { call<&RifReader::refuse_entity>(self); };
    handler.serror = [](void* self, auto error) { call<&RifReader::take_error>(self, error); };
    // After a failure this gives nothing, which ends the parse.
    const auto supply = [](void* self, char* room, int size) {
      int count = 0;
      call<&RifReader::supply>(self, room, size, &count);
      return count;
    };
    parser_.reset(
        xmlCreateIOParserCtxt(&handler, this, supply, nullptr, this, XML_CHAR_ENCODING_NONE));
    if (!parser_) throw std::bad_alloc();
    xmlCtxtUseOptions(parser_.get(), XML_PARSE_RECOVER | XML_PARSE_NOENT | XML_PARSE_NONET);
    xmlParseDocument(parser_.get());
    xmlFreeDoc(parser_->myDoc);  // which a declared entity leaves

    if (failure_) std::rethrow_exception(failure_);
    choose_player();
    if (!seen_root_) fail("there is no <database> element");
    if (!at_end_ && !xml_.ended()) fail("the XML is too damaged to read on");
    if (!at_end_ || in_database_) fail("the database is cut short, or its tags do not match");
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

  void supply(char* room, int size, int* count) { *count = xml_.read(room, size); }

  void open(const xmlChar* name, std::span<const xmlChar*> attributes) {
    if (is(name, "move")) {
      in_move_ = wanted_;
      text_.clear();
    } else if (is(name, "game")) {
      choose_player();
      wanted_ = options.player == nullptr || chosen_.contains(attribute(attributes, "black")) ||
                chosen_.contains(attribute(attributes, "white"));
      if (!wanted_) receiver.leave_out_game();
    } else if (is(name, "player") && options.player != nullptr) {
      ids_.push_back(attribute(attributes, "id"));
      names_.push_back(attribute(attributes, "name") + " " + attribute(attributes, "surname"));
    } else if (is(name, "database")) {
      choose_player();
      seen_root_ = in_database_ = true;
      receiver.set_format("RenjuNet");
    }
    at_end_ = is(name, kEnd);
    if (!seen_root_ && !at_end_ && !is(name, kOuter)) {
      fail(fmt::format("this XML holds {}, not a RenjuNet <database>", quote(chars(name))));
    }
  }

  void add_text(const xmlChar* text, int size) {
    if (!in_move_) return;
    text_.append(chars(text), size);
    if (text_.size() > io::InputFile::kLongestLine) fail("the moves are too long to be a game");
  }

  void close(const xmlChar* name) {
    if (is(name, "database")) in_database_ = false;
    if (!is(name, "move") || !std::exchange(in_move_, false)) return;
    moves_.clear();
    auto fault = parse_moves(text_, input, options.board, moves_);
    if (options.board != Board())
      fault = other_board(options.board, Board().size(), Board().size());
    if (!fault) fault = receiver.take_game(moves_);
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
    if (names_.empty()) return;
    chosen_.clear();  // An id holds only in its own database.
    for (const std::size_t i : options.player->choose(names_)) chosen_.insert(ids_[i]);
    names_.clear();
    ids_.clear();
  }

  [[noreturn]] void refuse_entity() const {
    fail("the XML declares an entity, which a RenjuNet database never does");
  }

  std::string location() const { return input.line_location(xmlSAX2GetLineNumber(parser_.get())); }
  [[noreturn]] void fail(const std::string& what) const {
    throw InputError(location() + ": " + what);
  }

  XmlText xml_;
  std::unique_ptr<xmlParserCtxt, void (*)(xmlParserCtxt*)> parser_{nullptr, xmlFreeParserCtxt};
  std::exception_ptr failure_;
  int faulty_line_ = 0;
  bool seen_root_ = false;
  bool in_database_ = false;
  bool at_end_ = false;

  std::vector<std::string> ids_;  // with names_, the players not yet chosen from
  std::vector<std::string> names_;
  std::set<std::string> chosen_;

  bool wanted_ = false;  // the current game
  bool in_move_ = false;
  std::string text_;
  std::vector<Cell> moves_;
};

}  // namespace

void read_rif(const ReadContext& context) { RifReader(context).read(); }

}  // namespace jouseki::importing
