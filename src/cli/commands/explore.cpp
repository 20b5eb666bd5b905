#include <cstdio>
#include <filesystem>
#include <functional>

#include "base/folder.h"
#include "base/progress.h"
#include "cli/game_command.h"
#include "cli/hints.h"
#include "cluster/signals.h"
#include "explore/requests.h"
#include "web/browser.h"

namespace jouseki::cli {
namespace {

// A browser keeps a page's data for one port, so the trainer's progress lasts only if that stays.
constexpr int kUsualPort = 15150;
constexpr int kLastPort = 65535;

// A build has them beside the program, and an installation among its data.
std::filesystem::path example_scores() {
  const std::filesystem::path folder = std::filesystem::canonical("/proc/self/exe").parent_path();
  const std::filesystem::path built = folder / "example-scores.h5";
  return is_there(built) ? built : folder / JOUSEKI_DATA_FROM_PROGRAM / built.filename();
}

class Explore : public GameCommand {
  bool collective() const override { return false; }

  bool deepens() const override { return true; }

  void declare(Options& options) override {
    options.rule(rule_);
    options.arguments("FILE", files_, "Libraries, games or folders, to show what they know",
                      Need::optional);
    declare_scores(options, "Give ranges for scores that may be off by E");
    declare_threads(options, "The number of engines (one for each core)");
    options.obvious(obvious_);
    options.option(
        "--port", "N", port_,
        fmt::format("The port on 127.0.0.1, or 0 for any that is free ({})", kUsualPort));
    options.flag("--no-open", no_open_, "Print the address, and open no browser");
    options.example("jouseki explore taraguchi-10 docs/examples/repertoire.sgf");
  }

  Exit answer() override {
    const Rule rule = Rule::parse(rule_, game_.board);
    check_options();
    web::Server server = listen();
    if (!files_.empty()) say("Reading the library, and looking for its holes.");
    explore::Session session(set_up(rule));
    const StopFlag& stop = cluster::stop_on_signals();

    if (json_) print_json({{"url", server.url()}});
    if (!json_) fmt::print("The board is at {}\nPress Ctrl-C to stop.\n", server.url());
    std::fflush(stdout);
    if (!no_open_) server.refuse_other_users();
    if (!no_open_ && !web::open_in_browser(server.url())) {
      say("There is no xdg-open to start a browser with, so open that address yourself.");
    }
    server.serve(std::bind_front(explore::answer, std::ref(session)), stop);
    return Exit::done;
  }

  void check_options() const {
    if (port_ && (*port_ < 0 || *port_ > kLastPort)) {
      throw InputError(fmt::format("--port is from 0 to {}", kLastPort));
    }
    check_obvious(obvious_, game_.margin);
    check_one_standard_input({files_, game_.score_files.paths});
  }

  web::Server listen() const {
    try {
      return web::Server(port_.value_or(kUsualPort));
    } catch (const TypedError<web::PortInUse>&) {
      if (port_) throw;
      say(
          fmt::format("Port {} is in use. The browser keeps a trainer's progress for each port, so "
                      "it has none for this one.",
                      kUsualPort));
      return web::Server(0);
    }
  }

  explore::Setup set_up(const Rule& rule) {
    score_files::Options& files = game_.score_files;
    const std::optional<importing::Format> format = game_.take_format_of_games();
    const auto describe = [](const auto& fault) { return with_hint(fault); };
    explore::Setup setup{
        .rule = rule_,
        .board = game_.board,
        .symmetry = game_.symmetry,
        .intake = {files.encoding, importing::names_origin(format) ? format : std::nullopt,
                   describe, describe},
        .ruleset = score_files::ruleset_for(files, {&rule, 1}),
        .serves_any_rule = files.ruleset.has_value(),
        .getting_scores =
            "To get them, start jouseki explore on this rule with --engine or --ratings."};
    if (!files_.empty()) {
      setup.library.emplace(files_, importing::options_for(rule, files.encoding, format),
                            [&](const importing::Warning& warning) {
                              warn(warning);
                              setup.library_warnings.push_back(with_hint(warning));
                            });
    }
    const bool uses_examples =
        files.paths.empty() && !has_engine() && game_.board == Board() &&
        files.ruleset.value_or(scores::Ruleset::renju) == scores::Ruleset::renju;
    if (uses_examples) {
      files.paths = {example_scores()};
      setup.ruleset = scores::Ruleset::renju;
      say("These are the example scores, which come from a weak model and are not opening theory. "
          "For your own, use --engine or --ratings.");
    }
    read_scores(std::array{uses_examples ? Rule::parse("rif") : rule});
    if (has_engine()) {
      auto [settings, store] = open_store({&rule, 1});
      setup.engine.emplace(explore::EngineSetup{settings, std::move(store), engines()});
    }
    setup.obvious = obvious_;
    setup.trust = trust_;
    setup.scores = std::move(scores_);
    return setup;
  }

  std::string rule_;
  std::vector<std::string> files_;
  std::optional<int> obvious_;
  std::optional<int> port_;
  bool no_open_ = false;
};

}  // namespace

std::unique_ptr<Command> make_explore() { return std::make_unique<Explore>(); }

}  // namespace jouseki::cli
