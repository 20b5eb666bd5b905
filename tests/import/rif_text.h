// Makes RenjuNet databases.
#pragma once

#include <string>

namespace jouseki::importing {

inline std::string rif(const std::string& games) {
  return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<database>\n<players>"
         "<player id=\"1\" name=\"First\" surname=\"Plàyer\"/>"
         "<player id=\"2\" name=\"Second\" surname=\"Player\"/>"
         "<player id=\"3\" name=\"Third\" surname=\"Entrant\"/></players>\n<games>\n" +
         games + "</games>\n</database>\n";
}

inline std::string game(const std::string& moves, int black = 1, int white = 2) {
  return "<game black=\"" + std::to_string(black) + "\" white=\"" + std::to_string(white) +
         "\"><move>" + moves + "</move></game>\n";
}

}  // namespace jouseki::importing
