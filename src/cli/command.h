// What a command is: a few options, and a function that calls the library and prints.
#pragma once

#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "import/format.h"
#include "jouseki/position.h"
#include "protocol/machine.h"
#include "score_files/reading.h"

namespace jouseki::cli {

enum class Exit { done = 0, failed = 1, bad_input = 2, stopped = 75 };

// Read an option's text into a value, or throw InputError.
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

// Where a command declares its command line. Commands see this instead of CLI11, whose header
// would take longer to compile than all of them together.
class Options {
 public:
  using Reader = std::function<void(const std::string&)>;
  enum class Need { optional, required };

  virtual ~Options() = default;

  // The text at the end of --help: a command line that shows the usual use.
  virtual void example(const std::string& command_line) = 0;

  // Positional arguments, in order. A list takes all that are left.
  virtual void argument(const std::string& name, std::string& value, const std::string& help,
                        Need need = Need::required) = 0;
  virtual void arguments(const std::string& name, std::vector<std::string>& values,
                         const std::string& help, Need need = Need::required) = 0;

  // `names` is such as "-o,--output".
  virtual void flag(const std::string& names, bool& value, const std::string& help) = 0;
  // An option that may be given many times, with one value each time.
  virtual void repeated(const std::string& names, const std::string& placeholder,
                        std::vector<std::string>& values, const std::string& help) = 0;
  virtual void custom(const std::string& names, const std::string& placeholder, Reader read,
                      const std::string& help, Need need = Need::optional) = 0;
  template <class T>
  void option(const std::string& names, const std::string& placeholder, T& value,
              const std::string& help, Need need = Need::optional) {
    custom(
        names, placeholder, [&value](const std::string& text) { read_value(text, value); }, help,
        need);
  }

  // Of an option that is repeated the last value counts, so that a user can override what a job
  // script has set. These options choose something, and a second value is refused, as it would be
  // meant as one more choice.
  virtual void refuse_repeats(std::initializer_list<std::string> names) = 0;

  // Options that many commands share.
  void rule(std::string& value) {
    argument("RULE", value, "A name such as rule-4, or a rule such as 1,3,5,7,9:0,0,0,5");
  }
  void board(Board& value) { option("--board", "N", value, "The board's size, 5 to 15 (15)"); }
  void encoding(std::string& value);
  void input_format(std::optional<importing::Format>& value, const std::string& help) {
    option("--input-format", "NAME", value, help);
  }
  // --ratings and --game.
  void ratings(score_files::Options& sources, const std::string& help);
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
};

class Command {
 public:
  virtual ~Command() = default;

  // `words` are the whole command line: the program, the command's name, and so on.
  void declare_all(Options& options, std::vector<std::string> words) {
    words_ = std::move(words);
    declare(options);
    options.flag("--json", json_, "Print one JSON object");
  }
  // Whether every rank of an MPI job takes part. Otherwise each runs the command alone.
  virtual bool collective() const { return false; }
  // May throw InputError, Error or Stopped.
  virtual Exit run() = 0;

 protected:
  // Those that are not common to all commands.
  virtual void declare(Options& options) = 0;

  const std::string& name() const { return words_[1]; }

  std::vector<std::string> words_;
  bool json_ = false;
};

using MakeCommand = std::unique_ptr<Command>();

struct CommandEntry {
  std::string_view name;
  std::string_view summary;
  MakeCommand* make;
};

// In the order of --help.
const std::vector<CommandEntry>& commands();

}  // namespace jouseki::cli
