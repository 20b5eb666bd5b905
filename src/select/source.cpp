#include "select/source.h"

#include <fmt/format.h>

#include "base/folder.h"
#include "base/text.h"
#include "base/typed_error.h"
#include "base/units.h"
#include "jouseki/count.h"
#include "result/origin.h"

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

void check_count(const result::Reader& run, const Ending& ending) {
  const std::uint64_t rows = count(ending).variants;
  if (run.variants(ending.moves()) == rows) return;
  throw result::DamagedFile(
      run.path(), fmt::format("is damaged: it counts {} variants of {}, which has {}",
                              with_commas(run.variants(ending.moves())), ending.to_string(),
                              with_commas(rows)));
}

}  // namespace

std::optional<Rule> rule_named(const std::string& name, std::optional<Board> board) {
  try {
    return Rule::parse(name, board.value_or(Board()));
  } catch (const InputError&) {
    return {};
  }
}

Source Source::open(const std::string& name, std::optional<Board> board) {
  if (const auto rule = as_rule(name, board.value_or(Board()))) return Source(*rule);
  const auto file = std::make_shared<const result::Reader>(name);
  if (board && *board != file->rule().board()) {
    throw TypedError(OtherBoard(), fmt::format("{0} is for the {1}x{1} board", printable(name),
                                               file->rule().board().size()));
  }
  Source source(file->rule());
  source.file_ = file;
  return source;
}

std::vector<fs::path> Source::files() const {
  if (!file_) return {};
  std::vector<fs::path> paths = {file_->path()};
  if (const result::SegmentTable* split = file_->split()) {
    for (const result::SegmentId& segment : split->segments()) paths.push_back(segment.path);
  }
  return paths;
}

std::optional<std::string> Source::selection() const {
  if (!file_ || !file_->selection()) return {};
  return scores::without_folders(*file_->selection());
}

scores::Origin Source::origin() const {
  return scored() ? result::origin_of(*file_) : scores::Origin();
}

std::unique_ptr<EndingRows> Source::rows_of(const Ending& ending,
                                            const std::optional<std::vector<Key>>& keys) const {
  if (file_ && file_->selection()) return stored_rows(ending, *file_);
  if (file_) check_count(*file_, ending);
  const result::Reader* run = scored() ? file_.get() : nullptr;
  return keys ? listed_rows(ending, *keys, run) : walked_rows(ending, run);
}

}  // namespace jouseki::select
