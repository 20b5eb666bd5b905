// What is particular to Rapfi, the engine that most players use.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace jouseki::engine::rapfi {

// Takes an engine's answer to ABOUT.
bool is_named_in(std::string_view about);

// Each takes a line that an engine printed.
bool opens_database(std::string_view line);
bool is_about_database(std::string_view line);
// It tries each file of weights in turn, so this is no failure yet.
bool cannot_load_weights(std::string_view line);
// It has found no weights, and would go on with a far weaker model.
bool gives_up_on_weights(std::string_view line);

// The configuration that the line says was loaded, and the models that it names. The engine runs in
// `folder`. Nothing for any other line.
std::vector<std::filesystem::path> files_loaded(std::string_view line,
                                                const std::filesystem::path& folder);

}  // namespace jouseki::engine::rapfi
