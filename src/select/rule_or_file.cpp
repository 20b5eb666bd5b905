#include "select/rule_or_file.h"

namespace jouseki::select {

std::vector<std::filesystem::path> RuleOrFile::files() const {
  if (!source_.file) return {};
  std::vector<std::filesystem::path> files = {source_.file->path()};
  if (const result::SegmentTable* split = source_.file->split()) {
    for (const result::SegmentId& segment : split->segments()) files.push_back(segment.path);
  }
  return files;
}

std::optional<std::string> RuleOrFile::selection() const {
  if (!source_.is_subset()) return {};
  return scores::without_folders(*source_.file->selection());
}

scores::Origin RuleOrFile::origin() const {
  return scored() ? scores::origin_of(*source_.file) : scores::Origin();
}

std::unique_ptr<EndingRows> RuleOrFile::rows_of(const Ending& ending,
                                                const std::optional<std::vector<Key>>& keys) const {
  if (source_.is_subset()) return stored_rows(ending, *source_.file);
  source_.check_count(ending);
  const result::Reader* run = scored() ? source_.file.get() : nullptr;
  return keys ? listed_rows(ending, *keys, run) : walked_rows(ending, run);
}

}  // namespace jouseki::select
