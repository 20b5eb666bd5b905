#include "import/formats/player_columns.h"

#include <algorithm>
#include <string>

#include "base/text.h"

namespace jouseki::importing {
namespace {

// The lists are in lower case and without accents. Where one word holds another, the longer is
// first.

// A colour or a seat is a heading by itself.
constexpr std::string_view kSides =
    " black white pb pw sente gote"
    " 黑 白 黒 黑方 白方 黒方 黑棋 白棋 黑子 白子 执黑 执白 執黑 執白 持黑 持白 黒番 白番"
    " 先手 后手 後手 先番 後番 仮先 仮後 假先 假后 假後 흑 백 흑번 백번 흑돌 백돌"
    " черные белые черныи белыи черными белыми чорні білі"
    " must valge mustad valged musta valkea valkoinen svart vit hvit sort hvid"
    " schwarz weiss zwart wit noir noirs blanc blancs negro blanco negras blancas nero bianco"
    " preto branco pretas brancas czarne biale czarny bialy cerny bily cerne bile cierny biely"
    " fekete feher siyah beyaz melnie baltie den trang ";
// So is a word for a person, which may also stand beside a side.
constexpr std::string_view kPersons =
    "player user nick engine 棋手 选手 選手 棋士 玩家 对局者 對局者 対局者 선수 대국자 "
    "игрок mangija pelaaja spelare spieler speler joueur jugador giocatore jogador gracz hrac "
    "jatekos oyuncu";
constexpr std::string_view kOpponents = "opponent 对手 對手 相手 상대 соперник vastane";
// These may only stand beside a side or a person.
constexpr std::string_view kNameWords =
    "fullname surname name 姓名 氏名 名字 名称 名稱 名前 名 이름 фио фамилия имя nimi namn nombre "
    "nome nom";

// Returns whether the text had any of the words.
bool remove_words(std::string& text, std::string_view words) {
  const std::size_t size = text.size();
  while (!(words = after_all(words, is_space)).empty()) {
    const std::string_view word = words.substr(0, words.find(' '));
    if (const auto at = text.find(word); at != text.npos) text.erase(at, word.size());
    words.remove_prefix(word.size());
  }
  return text.size() < size;
}

bool names_players(std::string_view heading, std::string_view persons) {
  std::string rest = without_accents(fold(heading));
  std::erase_if(rest, [](char c) { return !is_letter(c) && !is_high(c); });
  const bool person = remove_words(rest, persons);
  const bool named = remove_words(rest, kNameWords);
  if (rest.empty()) return person;
  if (rest == "a" || rest == "b" || rest == "w") return person || named;
  if (rest == "first" || rest == "second") return person;
  return kSides.find(' ' + rest + ' ') != kSides.npos;
}

}  // namespace

std::vector<std::size_t> player_columns(const std::vector<std::string>& header) {
  std::vector<std::size_t> columns;
  bool only_opponents = true;
  for (std::size_t i = 0; i < header.size(); ++i) {
    const bool player = names_players(header[i], kPersons);
    if (player || names_players(header[i], kOpponents)) columns.push_back(i);
    only_opponents &= !player;
  }
  // A table of one person's games does not say whose they are.
  if (only_opponents) columns.clear();
  return columns;
}

}  // namespace jouseki::importing
