// The table in which a command declares its command line.
//
// The parser, the man page and the completion for bash are all made from this table, so they agree.
#pragma once

#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "board/properties.h"
#include "cli/options/values.h"
#include "score_files/reading.h"

namespace jouseki::cli {

enum class Need { optional, required };

// A positional argument, or an option.
struct Option {
  using Reader = std::function<void(const std::string&)>;

  bool is_positional() const { return !names.starts_with('-'); }
  bool takes_many() const { return std::holds_alternative<std::vector<std::string>*>(target); }

  std::string names;        // such as "RULE" or "-o,--output"
  std::string placeholder;  // for its value, such as "FILE" or "first|second"; a flag has none
  std::string help;
  std::variant<std::string*, std::vector<std::string>*, bool*, Reader> target;
  Need need = Need::optional;
  bool refuses_repeats = false;
};

// Throws InputError unless the value, if there is one, is from 1 to `max`.
void check_range(std::string_view option, std::optional<std::uint64_t> value, std::uint64_t max);

// All the properties in the values of --by, which may be none. Throws InputError.
Properties properties_of(const std::vector<std::string>& lists);

class Options {
 public:
  const std::vector<Option>& all() const { return all_; }
  const std::string& example() const { return example_; }

  // A command line that shows the usual use.
  void example(std::string command_line) { example_ = std::move(command_line); }

  // Positional arguments, in order. A list takes all that are left.
  void argument(const std::string& name, std::string& value, const std::string& help) {
    all_.push_back({name, name, help, &value, Need::required});
  }
  void arguments(const std::string& name, std::vector<std::string>& values, const std::string& help,
                 Need need = Need::required) {
    all_.push_back({name, name, help, &values, need});
  }

  void flag(const std::string& names, bool& value, const std::string& help) {
    all_.push_back({names, "", help, &value});
  }
  // An option that may be given many times, with one value each time.
  void repeated(const std::string& names, const std::string& placeholder,
                std::vector<std::string>& values, const std::string& help) {
    all_.push_back({names, placeholder, help, &values});
  }
  void custom(const std::string& names, const std::string& placeholder, Option::Reader read,
              const std::string& help, Need need = Need::optional) {
    all_.push_back({names, placeholder, help, std::move(read), need});
  }
  template <class T>
  void option(const std::string& names, const std::string& placeholder, T& value,
              const std::string& help, Need need = Need::optional) {
    custom(
        names, placeholder, [&value](const std::string& text) { read_value(text, value); }, help,
        need);
  }

  // If an option is repeated, its last value counts, so that a user can override what a job script
  // has set. But these options choose something, and a second value would be meant as one more
  // choice, so it is refused.
  void refuse_repeats(std::initializer_list<std::string> names);

  // Options that many commands share.
  void rule(
      std::string& value, const std::string& name = "RULE",
      const std::string& help = "A name such as rule-4, or a rule such as 1,3,5,7,9:0,0,0,5") {
    all_.push_back({name, "RULE", help, &value, Need::required});
  }
  void board(Board& value) { option("--board", "N", value, "The board's size, 5 to 15 (15)"); }
  // --by. It may be repeated. Its help is `doing`, and then the names of the properties.
  void properties(std::vector<std::string>& lists, const std::string& doing);
  void encoding(std::string& value);
  void input_format(std::optional<importing::Format>& value, const std::string& help) {
    option("--input-format", "NAME", value, help);
  }
  // --ratings and --game.
  void ratings(score_files::Options& files, const std::string& help);
  template <class T>
  void symmetry(T& value) {
    option("--symmetry", "shape|board", value,
           "Offers are the same if they make one shape anywhere, or only one variant (shape)");
  }
  // Each refuses a negative number.
  void error(std::optional<int>& value, const std::string& help);
  void obvious(std::optional<int>& value);
  template <class T>
  void margin(T& value, const std::string& help = "A score within N of zero is even (100)") {
    distance("--margin", "N", value, help);
  }

 private:
  template <class T>
  void distance(const std::string& name, const std::string& placeholder, T& value,
                const std::string& help) {
    custom(
        name, placeholder, [&value](const std::string& text) { value = read_distance(text); },
        help);
  }

  std::vector<Option> all_;
  std::string example_;
};

}  // namespace jouseki::cli
