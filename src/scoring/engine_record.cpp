#include "scoring/engine_record.h"

#include <fmt/format.h>

#include "base/file.h"
#include "base/folder.h"
#include "base/text.h"
#include "result/format.h"
#include "run/checkpoint/fields.h"

namespace jouseki::scoring {
namespace {

using run::Fields;

std::string message_field(std::size_t index) { return fmt::format("message-{:02}", index + 1); }

Fields fields_of(const engine::Identity& identity) {
  Fields fields;
  fields.set("program-checksum", identity.program_checksum);
  fields.set("files-checksum", identity.files_checksum);
  if (!identity.about.empty()) fields.set("about", identity.about);
  for (std::size_t i = 0; i < identity.messages.size(); ++i) {
    fields.set(message_field(i), identity.messages[i]);
  }
  return fields;
}

engine::Identity identity_in(const Fields& fields) {
  engine::Identity identity{fields.number("program-checksum"), fields.number("files-checksum")};
  if (fields.has("about")) identity.about = fields.text("about");
  for (std::size_t i = 0; fields.has(message_field(i)); ++i) {
    identity.messages.push_back(fields.text(message_field(i)));
  }
  return identity;
}

}  // namespace

std::optional<engine::Identity> recorded_engine(const std::filesystem::path& folder) {
  const std::filesystem::path file = folder / result::kEngineRecordName;
  refresh_listing(folder);  // Another host may have written it.
  if (!is_there(file)) return {};
  if (const auto fields = Fields::read(file)) return identity_in(*fields);
  throw InputError(printable(file.string()) +
                   " is damaged. If the engine has not changed, delete the file and resume");
}

bool record_engine(const std::filesystem::path& folder, const engine::Identity& identity) {
  const std::filesystem::path file = folder / result::kEngineRecordName;
  if (!is_there(file)) {
    Draft draft(file);
    fields_of(identity).write(draft.path());
    sync_path(draft.path());
    if (draft.publish_if_first()) return true;
  }
  const auto recorded = recorded_engine(folder);
  if (!recorded) throw Error("cannot read " + printable(file.string()));
  identity.check_same_as(*recorded);
  return false;
}

}  // namespace jouseki::scoring
