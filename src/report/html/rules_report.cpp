#include "report/html/rules_report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.h"
#include "base/units.h"
#include "jouseki/count.h"
#include "protocol/squares_diagram.h"
#include "protocol/transcript.h"
#include "protocol/wording.h"
#include "report/html/line_chart.h"
#include "report/html/page.h"

namespace jouseki::report {
namespace {

using Entry = Comparison::Entry;
using Figures = game::Survey::Figures;

std::string size_of(std::optional<std::uint64_t> repertoire) {
  return repertoire ? with_commas(*repertoire) : "none";
}

std::string summary(const Comparison& comparison) {
  std::string rows;
  for (const Entry& entry : comparison.entries) {
    const Figures& figures = entry.survey.figures;
    rows += fmt::format("<tr><th scope=\"row\">{}<td>{}<td>{}<td>{}<td>{}<td>{}<td>{}<td>{:.0f}%\n",
                        xml_text(entry.name), with_commas(count_variants(entry.rule)),
                        with_commas(figures.playable), entry.solved.play.openings().count(),
                        entry.solved.winner() ? name_of(*entry.solved.winner()) : "none",
                        size_of(figures.seats[0]), size_of(figures.seats[1]),
                        100 * entry.survey.by_ability.front().lost);
  }
  return fmt::format(R"(<h2>At a glance</h2>
<div class="wide"><table class="summary"><thead><tr><th>Rule<th>Variants<th>Playable<th>Openings, of 26<th>Forced win
<th>To learn, first player<th>To learn, second player<th>A beginner loses</thead><tbody>
{}</tbody></table></div>
<dl><dt>Variants<dd>The positions in which the opening can end. Mirror images and move orders count once.
<dt>Playable<dd>The even variants that the opening can end in if neither player makes a mistake.
<dt>Openings<dd>Those of the 26 named ones that such play passes through.
<dt>Forced win<dd>The player who can win the opening whatever the other does. A fair rule has none.
<dt>To learn<dd>So many variants are enough never to lose the opening. A smaller set may exist.
<dt>A beginner loses<dd>The share of openings that someone who knows no score loses to an expert.</dl>
)",
                     rows);
}

std::string scores(const Comparison& comparison) {
  const game::SurveyOptions& options = comparison.options;
  std::vector<std::string> layers;
  for (const scores::Origin::Layer& layer : comparison.scores.layers) {
    layers.push_back((layers.empty() ? "" : "Over those, ") + layer.details);
  }
  return fmt::format(R"(<section class="basis"><h2>The scores that this rests on</h2>
<p>{}</p>
{}<p>They are for the game of {}. A variant is even if its score is within {} of zero, and is otherwise won for one colour.
The game is solved exactly, but a score is an opinion, and one wrong score can open or close a whole
line. Other scores would give other figures.</p>
<p class="note">Two offered stones are the same if they make {}.</p></section>
)",
                     xml_text(comparison.scores.summary()), list(layers),
                     name_of(comparison.scores.ruleset), with_commas(options.margin),
                     options.symmetry == protocol::OfferSymmetry::shape
                         ? "one shape anywhere, as in tournaments (shape symmetry)"
                         : "one variant (board symmetry)");
}

std::string by_margin(const Comparison& comparison, std::string title,
                      std::uint64_t Figures::*figure) {
  const std::vector<int> margins = comparison.options.margins();
  LineChart chart{
      std::move(title), "Margin", {margins.begin(), margins.end()}, LineChart::Scale::counts};
  for (const Entry& entry : comparison.entries) {
    chart.series.push_back({entry.name, {}});
    for (const Figures& figures : entry.survey.by_margin) {
      chart.series.back().values.push_back({static_cast<double>(figures.*figure)});
    }
  }
  return chart.to_html();
}

std::string margins(const Comparison& comparison) {
  return fmt::format(
      R"(<section><h2>How the figures move with the margin</h2>
<p class="note">The margin is how far from zero a score may be and still count as even. Rules whose
lines keep their order differ however that is chosen. Nothing is playable where one player can force
a win, and only that player then has a repertoire.</p>
{}</section>{})",
      by_margin(comparison, "Playable variants", &Figures::playable),
      by_margin(comparison, "Variants to learn for both seats", &Figures::both_seats));
}

std::string duels(const Comparison& comparison) {
  const auto& abilities = game::SurveyOptions::kAbilities;
  LineChart chart{"Openings lost to an expert",
                  "Ability",
                  {abilities.begin(), abilities.end()},
                  LineChart::Scale::shares};
  for (const Entry& entry : comparison.entries) {
    chart.series.push_back({entry.name, {}});
    for (const game::DuelResult& duel : entry.survey.by_ability) {
      chart.series.back().values.push_back({duel.lost, duel.low, duel.high});
    }
  }
  return fmt::format(R"(<section><h2>How a beginner fares</h2>
<p class="note">A player's ability is the share of the scores that they know. They misjudge the
others with a standard deviation of {}, and play as well as they then can, in both seats. Each point
is {} games, with its 95% interval. This is a model, and no record of real games.</p>
{}</section>)",
                     game::DuelOptions().noise, with_commas(game::SurveyOptions::kGames),
                     chart.to_html());
}

std::string squares(const Rule& rule) {
  Diagram diagram = protocol::squares_of(rule);
  diagram.caption.clear();
  return fmt::format("<div>{}<p class=\"note\">{}.</p></div>", diagram.to_svg(),
                     protocol::legend_of_squares(rule));
}

std::string findings(const Entry& entry, std::optional<int> error) {
  const game::SolvedOpening& solved = entry.solved;
  const Figures& figures = entry.survey.figures;
  std::string html = fmt::format("<p>Of its {}, {} are even and <b>{} are playable</b>.",
                                 counted(count_variants(entry.rule), "variant"), with_commas(0),
                                 with_commas(figures.playable));
  if (entry.bounds != nullptr && error) {
    html += fmt::format(" If no score is off by more than {}, from {} to {} are.",
                        with_commas(*error), with_commas(entry.bounds->certain.size()),
                        with_commas(entry.bounds->possible.size()));
  }
  if (solved.winner()) {
    return html + fmt::format(
                      " <b>The {} player can force a win</b>, as in <code>{}</code>. Their "
                      "repertoire has {}.</p>\n",
                      name_of(*solved.winner()),
                      to_string(std::vector<protocol::Step>(), entry.rule.board()),
                      counted(figures.both_seats, "variant"));
  }
  html += fmt::format(
      " A repertoire has {} for the first player, {} for the second, and {} for both.</p>\n<p "
      "class=\"openings\">",
      size_of(figures.seats[0]), size_of(figures.seats[1]), with_commas(figures.both_seats));
  for (const Opening& opening : openings()) {
    html += fmt::format("<{0}>{1} {2}</{0}> ", solved.play.openings()[opening.index()] ? "b" : "s",
                        opening.code, opening.name);
  }
  return html + "</p>\n";
}

std::string section(const Entry& entry, std::optional<int> error) {
  const std::string notation = entry.rule.to_string();
  return fmt::format(
      "<section class=\"rule\"><h3>{} <small>{}</small></h3>\n{}\n<div>{}</div><div "
      "class=\"findings\">{}</div></section>\n",
      xml_text(entry.name), entry.name == notation ? "" : xml_text(notation), squares(entry.rule),
      list(protocol::instructions(entry.rule), "ol"), findings(entry, error));
}

}  // namespace

std::string html_report(const Comparison& comparison) {
  std::vector<std::string> names;
  std::string rules =
      "<h2>The rules</h2>\n<p class=\"note\">Openings that best play avoids are struck out.</p>\n";
  for (const Entry& entry : comparison.entries) {
    names.push_back(entry.name);
    rules += section(entry, comparison.error);
  }
  const std::string title = fmt::format("{}", fmt::join(names, ", "));
  return page(
      "Opening rules: " + title,
      fmt::format("<header><h1>Renju opening rules</h1>\n<p class=\"names\">{}</p></header>\n",
                  xml_text(title)),
      summary(comparison) + scores(comparison) + margins(comparison) + duels(comparison) + rules,
      "The notation for rules and the idea of ability are from C. C. Tsai's");
}

}  // namespace jouseki::report
