#include "export/rule_or_file.h"

#include <fmt/format.h>

#include <utility>

#include "base/folder.h"
#include "base/text.h"
#include "base/typed_error.h"
#include "base/units.h"
#include "jouseki/count.h"

namespace jouseki::exporting {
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

RuleOrFile::RuleOrFile(Rule rule) : rule_(std::move(rule)) {}

RuleOrFile RuleOrFile::open(const std::string& name, std::optional<Board> board) {
  if (const auto rule = as_rule(name, board.value_or(Board()))) return RuleOrFile(*rule);

  auto result = std::make_shared<const result::Reader>(name);
  if (board && *board != result->rule().board()) {
    throw TypedError(OtherBoard(), fmt::format("{0} is for the {1}x{1} board", printable(name),
                                               result->rule().board().size()));
  }
  RuleOrFile source(result->rule());
  source.result_ = std::move(result);
  return source;
}

std::vector<fs::path> RuleOrFile::files() const {
  if (!result_) return {};
  std::vector<fs::path> files = {result_->path()};
  if (const result::SegmentTable* split = result_->split()) {
    for (const result::SegmentId& segment : split->segments()) files.push_back(segment.path);
  }
  return files;
}

std::optional<std::string> RuleOrFile::selection() const {
  return result_ ? result_->selection() : std::nullopt;
}

ratings::Origin RuleOrFile::origin() const {
  return scored() ? ratings::origin_of(*result_) : ratings::Origin();
}

bool RuleOrFile::scored() const { return result_ && result_->has_scores(); }

std::unique_ptr<EndingRows> RuleOrFile::rows_of(const Ending& ending,
                                                const std::optional<std::vector<Key>>& keys) const {
  if (selection()) return stored_rows(ending, *result_);
  if (const std::uint64_t rows = count(ending).variants;
      result_ && result_->variants(ending.moves()) != rows) {
    throw Error(fmt::format("{} is damaged: it counts {} variants of {}, which has {}",
                            printable(result_->path().string()),
                            with_commas(result_->variants(ending.moves())), ending.to_string(),
                            with_commas(rows)));
  }
  const result::Reader* run = scored() ? result_.get() : nullptr;
  return keys ? listed_rows(ending, *keys, run) : walked_rows(ending, run);
}

}  // namespace jouseki::exporting
