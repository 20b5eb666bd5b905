#include "cli/options/parser.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "jouseki/error.h"

namespace jouseki::cli {
namespace {

CLI::Option* add_reader(CLI::App& app, const Option& option, const Option::Reader& read) {
  const auto read_or_blame = [&](const std::string& text) {
    try {
      read(text);
    } catch (const InputError& error) {
      throw InputError(option.names.substr(option.names.rfind(',') + 1) + ": " + error.what());
    }
  };
  return app.add_option_function<std::string>(option.names, read_or_blame, option.help)
      ->take_last();
}

CLI::Option* add_to(CLI::App& app, const Option& option) {
  const auto& target = option.target;
  if (const auto* flag = std::get_if<bool*>(&target)) {
    return app.add_flag(option.names, **flag, option.help);
  }
  CLI::Option* added = nullptr;
  if (const auto* read = std::get_if<Option::Reader>(&target)) {
    added = add_reader(app, option, *read);
  } else if (const auto* values = std::get_if<std::vector<std::string>*>(&target)) {
    added = app.add_option(option.names, **values, option.help);
    if (!option.is_positional()) added->allow_extra_args(false);
  } else {
    added = app.add_option(option.names, *std::get<std::string*>(target), option.help);
  }
  return added->type_name(option.is_positional() ? "" : option.placeholder)
      ->required(option.need == Need::required);
}

void refuse_other_values(const CLI::Option& given) {
  const std::vector<std::string>& values = given.results();
  const auto other = std::ranges::adjacent_find(values, std::not_equal_to());
  if (other == values.end()) return;
  throw InputError(fmt::format("{} takes one value, not both {} and {}; run a command for each",
                               given.get_name(), quote(other[0]), quote(other[1])));
}

}  // namespace

Parsed parse(const Options& options, const std::string& name, const std::string& summary,
             std::span<const std::string> words) {
  CLI::App app(summary, name);
  app.footer("Example:\n  " + options.example());
  std::vector<std::pair<const Option*, const CLI::Option*>> added;
  for (const Option& option : options.all()) added.emplace_back(&option, add_to(app, option));
  try {
    app.parse(std::vector(words.rbegin(), words.rend()));
  } catch (const CLI::CallForHelp&) {
    return {app.help(), {}};
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}\nSee '{} --help'.", printable(error.what()), name));
  }

  Parsed parsed;
  for (const auto& [option, given] : added) {
    if (!std::holds_alternative<Option::Reader>(option->target) || given->count() < 2) continue;
    if (option->refuses_repeats) refuse_other_values(*given);
    parsed.warnings.push_back(fmt::format("{} is given {} times, and only the last counts: {}",
                                          given->get_name(), given->count(),
                                          quote(given->results().back())));
  }
  return parsed;
}

}  // namespace jouseki::cli
