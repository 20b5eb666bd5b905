#include "scores/origin.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cassert>

#include "base/text.h"
#include "base/units.h"

namespace jouseki::scores {
namespace {

constexpr const char* kDetailsAttribute = "scored_by";
constexpr const char* kSourceAttribute = "score_source";
constexpr const char* kNoteAttribute = "note";
constexpr const char* kRulesetAttribute = "engine_game";

template <class Phrase>
std::string from_the_lowest(const std::vector<Origin::Layer>& layers, Phrase phrase) {
  std::vector<std::string> phrases;
  phrases.reserve(layers.size());
  for (const Origin::Layer& layer : layers) phrases.push_back(phrase(layer));
  phrases.erase(std::unique(phrases.begin(), phrases.end()), phrases.end());
  return fmt::format("{}", fmt::join(phrases, "; over those, "));
}

Origin::Layer layer_of_export(const result::Reader& result) {
  const std::string name = file_name(result.path());
  const std::optional<std::string> details = result.file().text(kDetailsAttribute);
  const std::optional<std::string> source = result.file().text(kSourceAttribute);
  return {fmt::format("{} ({}{})", name, counted(result.variants(), "variant"),
                      details ? ", from " + printable(*details) : ""),
          printable(source.value_or(details.value_or("engine and depth unknown"))), name};
}

Origin::Layer layer_of_run(const result::Reader& result, const std::string& command) {
  std::vector<std::string> limits;
  for (const auto& [name, unit] : {std::pair("engine_nodes", "nodes"), {"engine_turn_ms", "ms"}}) {
    if (const auto limit = result.file().integer(name))
      limits.push_back(with_commas(*limit) + ' ' + unit);
  }
  const std::string engine = printable(without_folders(command));
  const std::string depth = fmt::format("{}", fmt::join(limits, " or "));
  return {fmt::format("{} of {} scored by {} in {}", counted(result.variants(), "variant"),
                      result.rule().to_string(), engine, depth),
          engine + " at " + depth};
}

}  // namespace

void Origin::overlay(const Origin& upper) {
  assert(layers.empty() || upper.layers.empty() || ruleset == upper.ruleset);
  if (layers.empty()) ruleset = upper.ruleset;
  layers.insert(layers.end(), upper.layers.begin(), upper.layers.end());
  for (const std::string& note : upper.notes) {
    if (std::ranges::count(notes, note) == 0) notes.push_back(note);
  }
}

std::string Origin::summary() const {
  const std::string sources = from_the_lowest(layers, [](const Layer& layer) {
    return layer.export_name.empty() ? layer.source : layer.export_name + " (" + layer.source + ")";
  });
  return fmt::format(
      "Scores{}: {}.{}{}",
      ruleset == Ruleset::renju ? "" : fmt::format(" for {} gomoku", name_of(ruleset)), sources,
      notes.empty() ? "" : " ", fmt::join(notes, " "));
}

void Origin::store(result::Writer& file) const {
  if (layers.empty()) return;
  file.set(kDetailsAttribute, from_the_lowest(layers, [](const Layer& of) { return of.details; }));
  file.set(kSourceAttribute, from_the_lowest(layers, [](const Layer& of) { return of.source; }));
  if (!notes.empty()) file.set(kNoteAttribute, fmt::format("{}", fmt::join(notes, " ")));
  if (ruleset != Ruleset::renju) file.set(kRulesetAttribute, std::string(name_of(ruleset)));
}

Origin origin_of(const std::filesystem::path& file, Ruleset ruleset) {
  return {{{file_name(file), file_name(file) + " (engine and depth unknown)"}}, ruleset};
}

Origin origin_of(const result::Reader& result) {
  const result::hdf5::File& file = result.file();
  const std::optional<std::string> engine = file.text("engine");
  Origin origin{{engine ? layer_of_run(result, *engine) : layer_of_export(result)},
                ruleset_named(file.text(kRulesetAttribute).value_or("renju"))};
  if (const auto note = file.text(kNoteAttribute)) origin.notes.push_back(printable(*note));
  return origin;
}

std::string file_name(const std::filesystem::path& path) {
  if (path == "-") return "standard input";
  return printable((path.has_filename() ? path : path.parent_path()).filename().string());
}

std::string without_folders(std::string_view words) {
  std::string text;
  std::size_t word = 0;  // where the last one starts in `text`
  bool quoted = false;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const char c = words[i];
    text += c;
    if (c == '\\' && !quoted && i + 1 < words.size()) text += words[++i];
    if (c == '\'') quoted = !quoted;
    if (c == ' ' && !quoted) word = text.size();
    const bool ends_path = i + 1 == words.size() || is_among(quoted ? "'/" : " ,/")(words[i + 1]);
    const bool is_slash = c == '/' || (c == '\\' && quoted);  // A path for Wine is in quotes.
    if (is_slash && !ends_path) text.replace(word, text.npos, quoted ? "'" : "");
  }
  return text;
}

}  // namespace jouseki::scores
