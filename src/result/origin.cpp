#include "result/origin.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.h"
#include "base/units.h"

namespace jouseki::result {
namespace {

using scores::Origin, scores::Ruleset;

constexpr const char* kDetailsAttribute = "scored_by";
constexpr const char* kSourceAttribute = "score_source";
constexpr const char* kNoteAttribute = "note";
constexpr const char* kRulesetAttribute = "engine_game";

// The format has this attribute only for gomoku.
void write_ruleset(Writer& file, Ruleset ruleset) {
  if (ruleset != Ruleset::renju) file.set(kRulesetAttribute, std::string(name_of(ruleset)));
}

Ruleset ruleset_in(const Reader& file) {
  return scores::ruleset_named(file.file().text(kRulesetAttribute).value_or("renju"));
}

Origin::Layer layer_of_export(const Reader& result) {
  const std::string name = scores::file_name(result.path());
  const std::optional<std::string> details = result.file().text(kDetailsAttribute);
  const std::optional<std::string> source = result.file().text(kSourceAttribute);
  return {fmt::format("{} ({}{})", name, counted(result.variants(), "variant"),
                      details ? ", from " + printable(*details) : ""),
          printable(source.value_or(details.value_or("engine and depth unknown"))), name};
}

Origin::Layer layer_of_run(const Reader& result, const ScoredBy& by) {
  const std::string engine = printable(scores::without_folders(by.command));
  const std::string depth = to_string(by.effort);
  return {fmt::format("{} of {} scored by {} in {}", counted(result.variants(), "variant"),
                      result.rule().to_string(), engine, depth),
          engine + " at " + depth};
}

}  // namespace

void write_scored_by(Writer& run, const ScoredBy& engine) {
  const auto [nodes, milliseconds] = engine.effort;
  run.set(kEngineAttribute, engine.command);
  if (nodes > 0) run.set(kNodesAttribute, static_cast<std::int64_t>(nodes));
  if (milliseconds > 0) run.set(kMillisecondsAttribute, static_cast<std::int64_t>(milliseconds));
  write_ruleset(run, engine.ruleset);
}

std::optional<ScoredBy> scored_by(const Reader& file) {
  const std::optional<std::string> command = file.file().text(kEngineAttribute);
  if (!command) return {};
  return ScoredBy{*command, file.effort_of_run(), ruleset_in(file)};
}

void write_origin(Writer& exported, const Origin& origin) {
  if (origin.layers.empty()) return;
  exported.set(kDetailsAttribute, origin.details());
  exported.set(kSourceAttribute, origin.sources());
  if (!origin.notes.empty()) {
    exported.set(kNoteAttribute, fmt::format("{}", fmt::join(origin.notes, " ")));
  }
  write_ruleset(exported, origin.ruleset);
}

Origin origin_of(const Reader& file) {
  const std::optional<ScoredBy> engine = scored_by(file);
  Origin origin{{engine ? layer_of_run(file, *engine) : layer_of_export(file)}, ruleset_in(file)};
  if (const auto note = file.file().text(kNoteAttribute)) origin.notes.push_back(printable(*note));
  return origin;
}

}  // namespace jouseki::result
