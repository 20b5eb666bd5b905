#include "score_files/writer.h"

#include <fmt/format.h>
#include <zlib.h>

#include <cerrno>

namespace jouseki::score_files {

Writer::Writer(const std::filesystem::path& path, const Rule& rule, Ruleset ruleset)
    : columns_(rule, ruleset),
      draft_(path),
      file_(::gzopen(draft_.path().c_str(), "wbxe"), ::gzclose) {
  if (!file_) fail();
  write("moves,score" + columns_.header + "\n");
}

void Writer::add(const Position& position, std::int32_t score) {
  write(fmt::format("{},{}{}\n", position.to_string(), score, columns_.cells));
}

void Writer::finish() {
  if (::gzclose(file_.release()) != Z_OK) fail();
  draft_.publish_durably();
}

void Writer::write(std::string_view text) {
  if (::gzfwrite(text.data(), 1, text.size(), file_.get()) != text.size()) fail();
}

void Writer::fail() const { throw Error(file_failure("write", draft_.target(), errno)); }

}  // namespace jouseki::score_files
