// The values of options, read from their text.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "import/format.h"
#include "jouseki/position.h"
#include "protocol/machine.h"
#include "scores/ruleset.h"

namespace jouseki::cli {

// Each reads an option's text into a value, or throws InputError.
void read_value(const std::string& text, std::string& value);
void read_value(const std::string& text, double& value);
void read_value(const std::string& text, Board& value);
void read_value(const std::string& text, int& value);
void read_value(const std::string& text, std::uint64_t& value);
void read_value(const std::string& text, protocol::OfferSymmetry& value);
void read_value(const std::string& text, scores::Ruleset& value);
void read_value(const std::string& text, importing::Format& value);

// A distance between scores, which is not negative.
int read_distance(const std::string& text);
// Throws InputError unless a score that needs no learning lies beyond the margin.
void check_obvious(std::optional<int> obvious, int margin);

template <class T>
void read_value(const std::string& text, std::optional<T>& value) {
  read_value(text, value.emplace());
}

// Throws InputError if "-" is among the lists of files more than once.
void check_one_standard_input(std::initializer_list<std::vector<std::string>> lists);

}  // namespace jouseki::cli
