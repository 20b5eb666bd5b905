// Writes scores as gzip CSV. The file gets its name only when it is complete and on disk.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string_view>

#include "base/file.h"
#include "jouseki/position.h"
#include "score_files/columns.h"

struct gzFile_s;

namespace jouseki::score_files {

// Each of its functions throws Error if the file cannot be written.
class Writer {
 public:
  Writer(const std::filesystem::path& path, const Rule& rule, Ruleset ruleset);

  // The score is for Black.
  void add(const Position& position, std::int32_t score);
  void finish();

 private:
  void write(std::string_view text);
  [[noreturn]] void fail() const;

  ContextColumns columns_;
  Draft draft_;
  std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> file_;
};

}  // namespace jouseki::score_files
