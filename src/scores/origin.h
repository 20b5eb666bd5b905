// Where scores come from, so that every answer that rests on them can say so.
//
// Reports and exports are handed round, so nothing here names a folder.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "scores/ruleset.h"
#include "scores/score.h"

namespace jouseki::scores {

struct Origin {
  struct Layer {
    std::string details;        // with the variants that each engine scored
    std::string source;         // only whose scores they are, and how deep
    std::string export_name{};  // if they came by way of an export
  };

  std::vector<Layer> layers{};  // from the lowest
  Ruleset ruleset = Ruleset::renju;
  std::vector<std::string> notes{};  // what the files say about themselves

  // Requires that both are for one ruleset, unless either has no layers.
  void overlay(const Origin& upper);
  // One line, with no newline, that has each layer's source and the notes. Requires a layer.
  std::string summary() const;
  // The details of all the layers as one phrase, and their sources as another.
  std::string details() const;
  std::string sources() const;
};

// The origin of a file that names no engine, and whose scores have those parts.
Origin origin_of(const std::filesystem::path& file, Ruleset ruleset, Parts parts);

// The last part of a path, made printable, or "standard input" for "-".
std::string file_name(const std::filesystem::path& path);
// A line of shell words, with each path cut to its last part.
std::string without_folders(std::string_view words);

}  // namespace jouseki::scores
