#include "explore/requests.h"

#include <fmt/format.h>

#include <functional>
#include <utility>

#include "base/text.h"
#include "base/typed_error.h"
#include "base/units.h"
#include "explore/games.h"
#include "explore/lines.h"
#include "explore/tasks.h"
#include "explore/view.h"
#include "protocol/wording.h"
#include "report/game/course.h"
#include "report/rules/named_rules.h"
#include "web/page.h"

namespace jouseki::explore {
namespace {

using report::Json;

int read_margin(const std::string& text) {
  if (const auto margin = parse_number<int>(text); margin && *margin >= 0) return *margin;
  throw InputError(quote(text) + " is no margin; give a whole number from 0, such as 100");
}

Json about(const Setup& setup) {
  Json rules = Json::array();
  for (const report::NamedRules named(setup.board); const auto& [name, rule] : named.all()) {
    rules.push_back({{"name", name}, {"title", report::short_name(name, rule)}});
  }
  return {{"rules", rules},
          {"library", setup.library ? Json(setup.library->summary()) : Json()},
          {"library_warnings", setup.library_warnings},
          {"longest_game", web::kLongestBody}};
}

// A request about one rule at one margin.
class Inquiry {
 public:
  Inquiry(Session& session, const web::Request& request)
      : session_(session),
        setup_(session.setup()),
        request_(request),
        name_(parameter("rule", setup_.rule)),
        subject_(
            session.subject(Rule::parse(name_, setup_.board),
                            read_margin(parameter("margin", std::to_string(setup_.trust.margin))))),
        analyst_(subject_.analyst) {}

  Json view(bool deepens) {
    const protocol::Machine& machine = analyst_.machine();
    const protocol::Record line =
        parameter("stones").empty()
            ? read_record(machine, parameter("steps"), true)
            : line_through(analyst_.reviewer().solver(), parameter("stones"));
    const protocol::Record game =
        read_record(machine, parameter("game"), parameter("swaps") == "noted");
    const Json engine = setup_.engine ? search_view(line, game, deepens) : Json();

    const game::Review of_line = analyst_.reviewer().review(line);
    const game::Review of_game = analyst_.reviewer().review(game);
    const Library* library = setup_.library ? &*setup_.library : nullptr;
    const Holes* holes = subject_.holes ? &*subject_.holes : nullptr;
    Json json = view_of(analyst_, of_line.replay.state, {library, holes});
    json.update({{"rule", rule()},
                 {"margin", analyst_.trust().margin},
                 {"size", setup_.board.size()},
                 {"scores", session_.describe_scores(subject_)},
                 {"marks_holes", holes != nullptr},
                 {"transcript", transcript_of(of_line.replay)},
                 {"line", review_json(of_line, assumed_steps(of_game.replay))},
                 {"game", game.steps.empty() ? Json() : review_json(of_game, {})},
                 {"engine", engine}});
    return json;
  }

  Json games() { return games_in(request_.body, setup_.intake, analyst_.reviewer()); }

  Json holes() {
    if (!setup_.library) throw InputError("no library was named when jouseki was started");
    const game::Preparation known = setup_.library->preparation(analyst_.trust(), setup_.obvious);
    return once_prepared("holes", known, {game::Aim::fill_holes}, [this] {
      if (!subject_.holes) subject_.holes = setup_.library->holes(analyst_, setup_.obvious);
      return subject_.holes->json;
    });
  }

  Json training() {
    const game::Preparation known{analyst_.trust(), setup_.obvious};
    game::Style style;
    if (setup_.library) style.preferred = std::bind_front(&Library::knows, &*setup_.library);
    return once_prepared("training", known, style, [&] {
      const report::Terms terms{known.trust.margin, setup_.symmetry};
      return report::course_json(analyst_.game(), known.trust, style,
                                 game::find_repertoires(analyst_.game(), known, style),
                                 report::short_name(name_, subject_.rule()),
                                 terms.sentence() + '\n' + session_.describe_scores(subject_));
    });
  }

 private:
  std::string parameter(const std::string& name, const std::string& otherwise = "") const {
    const auto found = request_.query.find(name);
    return found == request_.query.end() || found->second.empty() ? otherwise : found->second;
  }

  Json rule() const {
    return {{"name", name_},
            {"title", report::short_name(name_, subject_.rule())},
            {"notation", subject_.rule().to_string()},
            {"instructions", protocol::instructions(subject_.rule())}};
  }

  std::optional<Searcher::Status> search(std::string task, std::vector<Question> questions) {
    return session_.search(subject_,
                           {std::move(task), std::move(questions), !parameter("poll").empty()});
  }

  Json engine_json(const std::optional<Searcher::Status>& status, int deepenings = 0) const {
    if (!status) return {};
    const scores::Effort usual = analyst_.trust().enough.value();
    const bool can_deepen = deepenings < kMostDeepenings;
    return {{"searching", status->is_searching},
            {"scored", status->scored},
            {"effort", to_string(deepened(usual, deepenings))},
            {"deeper", can_deepen ? Json(to_string(deepened(usual, deepenings + 1))) : Json()},
            {"error", report::text_json(status->error)}};
  }

  Json search_view(const protocol::Record& line, const protocol::Record& game, bool deepens) {
    const protocol::Replay replay = analyst_.reviewer().replay(line);
    const std::string steps = transcript_of(replay);
    if (deepens && subject_.deepenings[steps] < kMostDeepenings) ++subject_.deepenings[steps];
    const int times = subject_.deepenings.contains(steps) ? subject_.deepenings[steps] : 0;
    const auto status = search(
        fmt::format("view {}: {}; {}; {}", times, steps, parameter("game"), game.notes_swaps),
        questions_of_view(analyst_.machine(), analyst_.trust(), replay.state, times, {line, game}));
    return engine_json(status, times);
  }

  // Calls `find` once the engine, if there is one, has the scores that such repertoires need.
  Json once_prepared(const std::string& task, const game::Preparation& known,
                     const game::Style& style, const std::function<Json()>& find) {
    const auto status = search(task, questions_of_repertoires(analyst_.machine(), known, style));
    Json json = {{"engine", engine_json(status)}, {"found", nullptr}};
    if (!status || (!status->is_searching && status->error.empty())) json["found"] = find();
    return json;
  }

  Session& session_;
  const Setup& setup_;
  const web::Request& request_;
  std::string name_;  // of the rule
  Subject& subject_;
  game::Analyst& analyst_;
};

std::optional<Json> route(Session& session, const web::Request& request) {
  if (request.route == "GET about") return about(session.setup());
  if (request.route == "GET view") return Inquiry(session, request).view(false);
  if (request.route == "POST deepen") return Inquiry(session, request).view(true);
  if (request.route == "POST games") return Inquiry(session, request).games();
  if (request.route == "GET holes") return Inquiry(session, request).holes();
  if (request.route == "GET training") return Inquiry(session, request).training();
  return std::nullopt;
}

web::Response refusal(web::Response::Status status, const std::string& why) {
  return {status, "application/json", report::to_line({{"error", why}})};
}

}  // namespace

web::Response answer(Session& session, const web::Request& request) {
  using Status = web::Response::Status;
  try {
    if (request.route == "GET ") return {Status::ok, "text/html", web::explorer_page()};
    const std::optional<Json> json = route(session, request);
    if (!json) return refusal(Status::not_found, "there is no such page");
    return {Status::ok, "application/json", report::to_line(*json)};
  } catch (const InputError& error) {
    const bool lacks_scores = cause_of<game::Unscored>(error) != nullptr;
    return refusal(Status::bad_request,
                   error.what() + (lacks_scores ? '\n' + session.setup().getting_scores : ""));
  } catch (const std::exception& error) {
    return refusal(Status::failed, error.what());
  }
}

}  // namespace jouseki::explore
