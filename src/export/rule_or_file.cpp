#include "records/catalogue.h"

#include <fmt/format.h>

#include <utility>

#include "base/text.h"
#include "records/indexing.h"
#include "store/result_format.h"
#include "store/result_reader.h"

namespace jouseki {
namespace {

namespace fs = std::filesystem;

// Nothing if the name should be opened as a run. People name runs after their rules, so a finished
// run comes first; any other file or folder of a rule's name does not hide the rule.
std::optional<Rule> as_rule(const std::string& name, Board board) {
  const fs::path path = name;
  std::error_code unknown;
  if (fs::exists(path / kResultName, unknown)) return {};
  try {
    return Rule::parse(name, board);
  } catch (const InputError&) {
    if (fs::exists(path, unknown) || path.has_parent_path() || path.extension() == ".h5") return {};
    throw;
  }
}

}  // namespace

Catalogue::Catalogue(Rule rule) : rule_(std::move(rule)) {}

Catalogue Catalogue::open(const std::string& name, std::optional<Board> board) {
  if (const auto rule = as_rule(name, board.value_or(Board()))) return Catalogue(*rule);

  auto result = std::make_shared<const ResultReader>(name);
  if (board && *board != result->rule().board()) {
    throw InputError(fmt::format("{0} is for the {1}x{1} board; leave out --board", printable(name),
                                 result->rule().board().size()));
  }
  Catalogue catalogue(result->rule());
  catalogue.result_ = std::move(result);
  return catalogue;
}

std::optional<fs::path> Catalogue::file() const {
  return result_ ? std::optional(result_->path()) : std::nullopt;
}

std::optional<std::string> Catalogue::selection() const {
  return result_ ? result_->selection() : std::nullopt;
}

bool Catalogue::scored() const { return result_ && result_->has_scores(); }

std::unique_ptr<Listing> Catalogue::list(const Ending& ending) const {
  if (selection()) return list_subset(ending, *result_);
  if (!has_prefixes()) require_quick_to_index(rule_, ending);
  return list_whole(
      ending, [this, ending] { return index(ending); }, scored() ? result_.get() : nullptr);
}

std::optional<std::uint64_t> Catalogue::row_of(const Position& variant) const {
  const Ending& ending = *rule_.ending(variant.size());
  if (!has_prefixes() && !quick_to_index(ending)) return {};
  return index(ending).row_of(variant);
}

RowIndex Catalogue::index(const Ending& ending) const {
  return has_prefixes() ? result_->index(ending.moves()) : RowIndex(ending);
}

}  // namespace jouseki
