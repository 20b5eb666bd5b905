// Reads a RenjuNet database: XML with <player id name surname>, then <game black white><move>.
//
// The file is cut at its tags, and libxml2 parses each player and each game by itself. So a mistake
// costs only the game that has it, and a title, joined databases or stray markup in a remark cost
// nothing. No entity can be declared.
#include <fmt/format.h>
#include <libxml/parser.h>
#include <strings.h>

#include <algorithm>
#include <memory>
#include <set>
#include <utility>

#include "base/text.h"
#include "import/formats/readers.h"
#include "import/move_text.h"

namespace jouseki::importing {
namespace {

const char* chars(const xmlChar* text) { return reinterpret_cast<const char*>(text); }

// One small document at a time.
class XmlParser {
 public:
  XmlParser() {
    if (!context_) throw std::bad_alloc();
  }

  // Takes UTF-8, and returns what is wrong with it, if anything is.
  std::optional<Fault> parse(std::string xml) {
    std::ranges::replace_if(
        xml, [](unsigned char c) { return c < ' '; }, ' ');
    document_.reset();
    document_.reset(xmlCtxtReadMemory(context_.get(), xml.data(), static_cast<int>(xml.size()),
                                      nullptr, nullptr,
                                      XML_PARSE_NOERROR | XML_PARSE_NOWARNING | XML_PARSE_COMPACT));
    if (document_) return {};
    const xmlError* error = xmlCtxtGetLastError(context_.get());
    const char* message = error == nullptr || error->message == nullptr ? "" : error->message;
    return Fault{Cause::unreadable, "bad XML: " + printable(trimmed(message))};
  }

  // These two are of the root of a sound document.
  std::string text() const { return content_of(root()); }
  std::string attribute(const char* name) const {
    for (const xmlAttr* found = root()->properties; found != nullptr; found = found->next) {
      if (::strcasecmp(chars(found->name), name) == 0) return content_of(found->children);
    }
    return {};
  }

 private:
  const xmlNode* root() const { return xmlDocGetRootElement(document_.get()); }
  static std::string content_of(const xmlNode* node) {
    const std::unique_ptr<xmlChar, xmlFreeFunc> content(xmlNodeGetContent(node), xmlFree);
    return content ? chars(content.get()) : "";
  }

  std::unique_ptr<xmlParserCtxt, void (*)(xmlParserCtxt*)> context_{xmlNewParserCtxt(),
                                                                    xmlFreeParserCtxt};
  std::unique_ptr<xmlDoc, void (*)(xmlDoc*)> document_{nullptr, xmlFreeDoc};
};

// A start tag with no end tag of its own, as an element.
std::string as_empty_element(std::string_view tag) {
  return std::string(before_all(tag, is_among("/>"))) + "/>";
}

// Whether the tag's last '>' is in an attribute's value.
bool ends_in_quotes(std::string_view tag) {
  char open = 0;
  for (const char c : tag) {
    if (c == open) {
      open = 0;
    } else if (open == 0 && (c == '"' || c == '\'')) {
      open = c;
    }
  }
  return open != 0;
}

class RifReader : ReadContext {
 public:
  explicit RifReader(const ReadContext& context) : ReadContext(context) {}

  void read() {
    for (std::string_view piece; !(piece = next_piece()).empty();) take_piece(piece);
    choose_player();
    if (receiver.received().format.empty()) fail("this XML has no RenjuNet <database>");
    if (in_database_ || !game_.empty()) fail("the database is cut short");
  }

 private:
  std::string_view next_piece() { return input.read_through('>', "a tag or its text"); }

  // A piece is a tag and the text before it.
  void take_piece(std::string_view piece) {
    const std::size_t start =
        std::min({piece.find("<!--"), piece.find("<![CDATA["), piece.rfind('<'), piece.size()});
    add_to_move(piece.substr(0, start));
    const std::string_view tag = piece.substr(start);
    if (tag.starts_with("<!--")) return take_through("-->", tag);
    if (tag.starts_with("<![CDATA[")) return take_through("]]>", tag);
    if (tag.starts_with("<!ENTITY")) {
      fail("the XML declares an entity, which a RenjuNet database never does");
    }
    const std::string_view rest = after_all(tag, is_among("</?"));
    const std::string name = fold(rest.substr(0, rest.find_first_of(" \t\n/>")));
    if (tag.starts_with("</")) return close(name, tag);
    if (tag.ends_with('>')) open(name, tag);
  }

  // Tags in a comment or in quoted text are no tags.
  void take_through(std::string_view end, std::string_view piece) {
    for (; !piece.empty(); piece = next_piece()) {
      add_to_move(piece);
      if (piece.ends_with(end)) return;
    }
  }

  void open(const std::string& name, std::string_view tag) {
    if (name == "xml") {
      declare_encoding(tag);
    } else if (name == "database") {
      open_database();
    } else if (name == "player" && options.player != nullptr) {
      take_player(whole_tag(tag));
    } else if (name == "game") {
      if (move_) report_cut();
      choose_player();
      game_ = whole_tag(tag);
      if (game_.ends_with("/>")) game_.clear();
    } else if (name == "move" && !tag.ends_with("/>")) {
      if (move_) report_cut();
      move_.emplace();
    } else {
      add_to_move(tag);
    }
  }

  void close(const std::string& name, std::string_view tag) {
    if (name == "move" && move_) return take_game(*std::exchange(move_, {}));
    if (name != "game" && name != "database") return add_to_move(tag);
    if (move_) report_cut();
    game_.clear();
    in_database_ &= name != "database";
  }

  // The tag in UTF-8, with any more of it that a '>' in an attribute has cut off.
  std::string whole_tag(std::string_view start) {
    constexpr std::size_t kLookAhead = 4096;
    std::string tag(start);
    while (ends_in_quotes(tag) && tag.size() < kLookAhead) {
      const std::string_view next = input.peek(kLookAhead).substr(0, kLookAhead);
      const std::size_t end = next.find_first_of("<>");
      if (end == next.npos || next[end] == '<') break;
      tag += next_piece();
    }
    return input.to_utf8(tag);
  }

  void declare_encoding(std::string_view declaration) {
    std::string_view name =
        declaration.substr(std::min(declaration.find("encoding"), declaration.size()));
    name = after_all(after_all(name, is_letter), is_among(" =\"'"));
    input.declare_encoding(std::string(name.substr(0, name.find_first_of("\"'"))));
  }

  void open_database() {
    if (in_database_) report_cut();
    choose_player();
    chosen_.clear();  // An id holds only in its own database.
    game_.clear();
    in_database_ = true;
    has_games_ = false;
    receiver.set_format("RenjuNet");
  }

  void take_player(const std::string& tag) {
    if (has_games_)
      refuse({location() + ": a player is listed after the games; put the players first"});
    if (const auto fault = xml_.parse(as_empty_element(tag))) {
      if (!options.player->may_be_in(tag)) return errors.query(location(), fault->what);
      refuse({fmt::format("{}: {}; this may be the player, so mend the tag", location(),
                          fault->what)});
    }
    Player player{.id = xml_.attribute("id"),
                  .name = xml_.attribute("name") + " " + xml_.attribute("surname"),
                  .native_name = xml_.attribute("native_name"),
                  .public_id = xml_.attribute("disp_id")};
    if (input.is_garbled(player.name + player.native_name))
      refuse_garbled(input, "a player's name");
    players_.push_back(std::move(player));
  }

  void choose_player() {
    if (!players_.empty()) chosen_ = options.player->choose(std::exchange(players_, {}));
  }

  void add_to_move(std::string_view text) {
    if (!move_) return;
    *move_ += text;
    if (move_->size() > io::InputFile::kLongestLine) fail("the moves are too long to be a game");
  }

  void take_game(const std::string& move) {
    receiver.set_format("RenjuNet");
    has_games_ = true;
    auto fault =
        game_.empty()
            ? Fault{Cause::unreadable, "these moves are in no <game>"}
            : xml_.parse(fmt::format("<game{}{}</game>", game_.substr(5), input.to_utf8(move)));
    if (fault) return errors.skip(location(), *fault);
    if (options.player != nullptr) {
      const bool ours =
          chosen_.contains(xml_.attribute("black")) || chosen_.contains(xml_.attribute("white"));
      if (!receiver.admit(Seats::named(ours))) return;
    }
    moves_.clear();
    fault = options.board == Board() ? parse_moves(xml_.text(), *this, moves_)
                                     : other_board(options.board, Board().size(), Board().size());
    fault = receiver.take_game(moves_, fault);
    if (fault) errors.skip(location(), *fault);
  }

  void report_cut() {
    errors.skip(location(), {Cause::unreadable, "what comes before this tag is cut short"});
    move_.reset();
  }

  std::string location() const { return input.next_line_location(); }
  [[noreturn]] void fail(const std::string& what) const {
    throw InputError(location() + ": " + what);
  }

  XmlParser xml_;
  bool in_database_ = false;
  bool has_games_ = false;

  std::vector<Player> players_;  // not yet chosen from
  std::set<std::string> chosen_;

  std::string game_;                 // the start tag of the open <game>
  std::optional<std::string> move_;  // what the open <move> holds so far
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
