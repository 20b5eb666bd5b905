#include "scoring/store.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/folder.h"
#include "base/progress.h"
#include "base/text.h"
#include "base/typed_error.h"
#include "base/units.h"
#include "engine/command_line.h"
#include "result/checksum.h"
#include "result/format.h"
#include "run/checkpoint/fields.h"
#include "run/checkpoint/job_log.h"
#include "scoring/batch.h"
#include "scoring/engine_record.h"

namespace jouseki::scoring {
namespace {

namespace fs = std::filesystem;

constexpr const char* kSubjectName = "jouseki-store.txt";
constexpr std::uint64_t kStoreFormat = 1;
constexpr double kSecondsBetweenSaves = 1;
constexpr std::size_t kFullBatch = 8'192;  // entries, which take 100 kB

bool is_batch(std::string_view name) {
  return name.starts_with("scores-") && name.ends_with(".shard");
}

bool is_name_in_a_store(const std::string& name) {
  return name == kSubjectName || name == result::kEngineRecordName || is_batch(name);
}

std::optional<Store::Subject> subject_in(const fs::path& folder) {
  const fs::path file = folder / kSubjectName;
  if (!is_there(file)) return {};
  const auto fields = run::Fields::read(file);
  if (!fields) {
    throw InputError(
        printable(file.string()) +
        " is damaged. Delete it, and a command with the same engine will write it again");
  }
  if (fields->number("format") > kStoreFormat) {
    throw InputError(printable(folder.string()) + " is a store from a later version of jouseki");
  }
  return Store::Subject{
      Board(static_cast<int>(fields->number("board"))), scores::ruleset_named(fields->text("game")),
      fields->text("engine"),
      fields->has("arguments-checksum") ? fields->number("arguments-checksum") : 0};
}

// Jobs that run at once may score a position with equal efforts. The rest of the order makes the
// same score count whichever batch is read first.
bool is_deeper(const scores::Score& a, const scores::Score& b) {
  const auto rank = [](const scores::Score& score) {
    return std::tuple(score.effort.depth(), score.effort.nodes, score.effort.milliseconds,
                      score.value);
  };
  return rank(a) > rank(b);
}

}  // namespace

Store::Subject Store::Subject::of(Board board, const engine::Settings& engine) {
  const std::vector<std::string> words = engine::split_command(engine.command);
  return {board, engine.ruleset, scores::without_folders(engine.command),
          result::crc64(shell_line(std::span(words).subspan(1)))};
}

std::optional<Store> Store::open(const fs::path& folder) {
  const std::optional<Subject> subject = subject_in(folder);
  return subject ? std::optional(Store(folder, *subject)) : std::nullopt;
}

bool Store::is_in(const fs::path& folder) { return is_there(folder / kSubjectName); }

bool Store::owns(const fs::path& file) {
  std::error_code unknown;
  const fs::path real = weakly_canonical(absolute(file), unknown);
  return is_name_in_a_store(real.filename()) && is_in(real.parent_path());
}

Store::Store(fs::path folder, Subject subject)
    : folder_(std::move(folder)), subject_(std::move(subject)), job_(run::new_job_name()) {
  if (std::error_code unknown; is_there(folder_) && !is_directory(folder_, unknown)) {
    throw TypedError(OtherStore(),
                     printable(folder_.string()) + " is a file, and a store is a folder");
  }
  if (const auto has = subject_in(folder_)) {
    check_subject(*has);
    return;
  }
  for (const std::string& name : names_in(folder_)) {
    if (is_name_in_a_store(name) || name.starts_with('.') || !Draft::target_of(name).empty())
      continue;
    throw TypedError(OtherStore(),
                     fmt::format("{} is not a store of scores, and holds other files, such as {}",
                                 printable(folder_.string()), printable(name)));
  }
}

void Store::check_subject(const Subject& has) const {
  const auto check = [&](const std::string& own, const std::string& wanted) {
    if (own == wanted) return;
    throw TypedError(OtherStore(), fmt::format("the store {} has scores {}, and takes none {}",
                                               printable(folder_.string()), own, wanted));
  };
  const auto on = [](Board board) { return fmt::format("for the {0}x{0} board", board.size()); };
  check(on(has.board), on(subject_.board));
  check(fmt::format("for {}", name_of(has.ruleset)),
        fmt::format("for {}", name_of(subject_.ruleset)));
  check("from " + printable(has.engine), "from " + printable(subject_.engine));
  if (has.arguments_checksum == subject_.arguments_checksum) return;
  throw TypedError(
      OtherStore(),
      fmt::format("the store {} has scores from an engine whose arguments named other "
                  "folders. If its files have only moved, delete {}",
                  printable(folder_.string()), printable((folder_ / kSubjectName).string())));
}

std::optional<engine::Identity> Store::engine() const {
  return is_there(folder_) ? recorded_engine(folder_) : std::nullopt;
}

void Store::check_engine(const engine::Identity& engine) const {
  try {
    if (const auto recorded = this->engine()) engine.check_same_as(*recorded);
  } catch (const TypedError<engine::OtherEngine>& other) {
    throw TypedError(
        OtherStore(),
        fmt::format("{}.\nScores from two engines do not mix. If the engine was only "
                    "built again, delete {}",
                    other.what(), printable((folder_ / result::kEngineRecordName).string())));
  }
}

scores::Table Store::read(const std::function<void(const std::string&)>& on_damage) {
  scores::Table table;
  std::vector<scores::Entry> entries;
  for (const std::string& name : names_in(folder_)) {
    if (!is_batch(name)) continue;
    entries.clear();
    try {
      run::ShardReader shard({folder_ / name, fingerprint()});
      read_batch(shard,
                 [&](auto piece) { entries.insert(entries.end(), piece.begin(), piece.end()); });
      shard.finish();
    } catch (const result::DamagedFile& damage) {
      on_damage(damage.what());
      continue;
    }
    for (const auto& [key, score] : entries) {
      efforts_.add(score.effort);
      if (const auto known = table.find(key); !known || is_deeper(score, *known))
        table.set(key, score);
    }
  }
  table.set_origin(origin());
  return table;
}

scores::Table Store::read() {
  return read([](const std::string& damage) {
    throw InputError(damage + ". Delete that file; an engine can give its scores again");
  });
}

scores::Origin Store::origin() const {
  const std::vector<scores::EffortCount>& counts = efforts_.counts();
  if (counts.empty()) return {.ruleset = subject_.ruleset};
  std::string efforts = to_string(counts.front().effort);
  if (counts.size() > 1) efforts += " to " + to_string(counts.back().effort);
  const std::string source = printable(subject_.engine) + " at " + efforts;
  const std::string name = scores::file_name(absolute(folder_).lexically_normal());
  return {
      {{fmt::format("the store {} ({} from {})", name, counted(efforts_.total(), "score"), source),
        source, name}},
      subject_.ruleset};
}

void Store::admit(const engine::Identity& engine) {
  make();
  check_engine(engine);
  // The batches are listed first, or another job's might be taken for older ones.
  const bool had_scores = std::ranges::any_of(names_in(folder_), is_batch);
  if (record_engine(folder_, engine) && had_scores) {
    say("The store has no record of its engine, so that is taken to be this one.");
  }
}

void Store::make() {
  if (is_made_) return;
  if (std::error_code fault; !fs::create_directories(folder_, fault) && fault) {
    throw Error(file_failure("make", folder_, fault.value()));
  }
  if (!is_there(folder_ / kSubjectName)) {
    run::Fields fields;
    fields.set("format", kStoreFormat);
    fields.set("board", subject_.board.size());
    fields.set("game", std::string(name_of(subject_.ruleset)));
    fields.set("engine", subject_.engine);
    if (subject_.arguments_checksum != 0)
      fields.set("arguments-checksum", subject_.arguments_checksum);
    Draft draft(folder_ / kSubjectName);
    fields.write(draft.path());
    sync_path(draft.path());
    draft.publish_if_first();
  }
  check_subject(subject_in(folder_).value());  // Another job may have been first.
  is_made_ = true;
}

void Store::add(std::span<const scores::Entry> entries) {
  latest_.insert(latest_.end(), entries.begin(), entries.end());
  for (const scores::Entry& entry : entries) efforts_.add(entry.score.effort);
  if (!since_saving_ || since_saving_->seconds() >= kSecondsBetweenSaves) save();
}

void Store::save() {
  if (saved_ == latest_.size()) return;
  make();
  run::ShardWriter shard({folder_ / fmt::format("scores-{}-{}.shard", job_, batch_), fingerprint()},
                         false);
  write_batch(latest_, shard);
  shard.publish_durably(latest_.size());
  if (latest_.size() >= kFullBatch) {
    latest_.clear();
    ++batch_;
  }
  saved_ = latest_.size();
  since_saving_.emplace();
}

std::uint64_t Store::fingerprint() const {
  return result::crc64(fmt::format("{} {}", name_of(subject_.ruleset), subject_.board.size()));
}

}  // namespace jouseki::scoring
