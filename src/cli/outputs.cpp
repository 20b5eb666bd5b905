#include "cli/outputs.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/draft_guard.h"
#include "base/text.h"
#include "result/run_files.h"
#include "scoring/store.h"

namespace jouseki::cli {

Outputs::Outputs(bool json) {
  guard_drafts();
  if (json) add("--json", "-");
}

io::OutputFile* Outputs::add(const std::string& option, const std::optional<std::string>& name) {
  if (!name) return nullptr;
  io::OutputFile& file = files_.emplace_back(option, *name).second;
  if (*name != "-" && result::would_change_a_run(*name)) {
    throw InputError(
        fmt::format("{} belongs to a run, which only its own jobs may change; give {} another file",
                    printable(*name), option));
  }
  if (*name != "-" && scoring::Store::owns(*name)) {
    throw InputError(fmt::format("{} belongs to a store of scores; give {} another file",
                                 printable(*name), option));
  }
  for (const auto& [earlier, other] : files_) {
    if (&other == &file || !other.is_same_as(file)) continue;
    throw InputError(fmt::format("{} and {} both write to {}; give them each a place of their own",
                                 earlier, option, printable(other.name().string())));
  }
  return &file;
}

void Outputs::check_spares(const std::filesystem::path& input) const {
  for (const auto& [option, file] : files_) {
    if (!file.replaces(input)) continue;
    throw InputError(printable(file.name().string()) + " is being read; write to another file");
  }
}

bool Outputs::take_standard_output() const {
  return std::ranges::any_of(files_,
                             [](const auto& named) { return named.second.is_standard_output(); });
}

}  // namespace jouseki::cli
