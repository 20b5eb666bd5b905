// What a store of scores holds.
#pragma once

#include <string>
#include <vector>

#include "report/json.h"
#include "scores/table.h"

namespace jouseki::report {

struct StoreStatus {
  Json to_json() const;
  std::string to_text() const;

  Board board;
  scores::Table scores{};
  std::uint64_t searches =
      0;  // A position counts again each time that it was searched more deeply.
  std::vector<std::string> damaged{};  // what is wrong with each batch that could not be read
};

}  // namespace jouseki::report
