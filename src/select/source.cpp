#include "select/source.h"

#include <fmt/format.h>

#include "base/folder.h"
#include "base/text.h"
#include "base/typed_error.h"
#include "base/units.h"
#include "jouseki/count.h"

namespace jouseki::select {
namespace {

namespace fs = std::filesystem;

// Nothing if the name should be opened as a run. People name runs after their rules, so a finished
// run comes first; any other file or folder of a rule's name does not hide the rule.
std::optional<Rule> as_rule(const std::string& name, Board board) {
  const fs::path path = name;
  if (is_there(path / result::kResultName)) return {};
  try {
    return Rule::parse(name, board);
  } catch (const InputError&) {
    if (is_there(path) || path.has_parent_path() || path.extension() == ".h5") return {};
    throw;
  }
}

}  // namespace

Source Source::open(const std::string& name, std::optional<Board> board) {
  if (const auto rule = as_rule(name, board.value_or(Board()))) return {*rule};

  const auto file = std::make_shared<const result::Reader>(name);
  if (board && *board != file->rule().board()) {
    throw TypedError(OtherBoard(), fmt::format("{0} is for the {1}x{1} board", printable(name),
                                               file->rule().board().size()));
  }
  return {file->rule(), file};
}

void Source::check_count(const Ending& ending) const {
  if (!file || is_subset()) return;
  const std::uint64_t rows = count(ending).variants;
  if (file->variants(ending.moves()) != rows) {
    throw result::DamagedFile(
        file->path(), fmt::format("is damaged: it counts {} variants of {}, which has {}",
                                  with_commas(file->variants(ending.moves())), ending.to_string(),
                                  with_commas(rows)));
  }
}

}  // namespace jouseki::select
