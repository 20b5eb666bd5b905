#include "report/html/line_chart.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include "base/text.h"
#include "base/units.h"

namespace jouseki::report {
namespace {

constexpr int kWidth = 440;
constexpr int kHeight = 280;
// The edges of the plot.
constexpr double kLeft = 66;
constexpr double kRight = kWidth - 16;
constexpr double kTop = 10;
constexpr double kBottom = kHeight - 42;

// The style sheet has this many colours. They and the marks repeat only after their product.
constexpr std::size_t kColours = 6;
constexpr std::array kMarks = {"m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", "m-3.5-3.5h7v7h-7z",
                               "m0-5l4.5 8h-9z", "m0-5l5 5l-5 5l-5-5z", "m0 5l4.5-8h-9z"};

std::string mark(std::size_t series, double x, double y) {
  return fmt::format(R"(<path d="M{:.1f} {:.1f}{}"/>)", x, y, kMarks[series % kMarks.size()]);
}

std::string key_to(std::size_t series) {
  return fmt::format(
      R"(<svg class="key" viewBox="0 0 36 12" aria-hidden="true"><g class="series s{}"><polyline points="0,6 36,6"/>{}</g></svg>)",
      series % kColours, mark(series, 18, 6));
}

class Plot {
 public:
  explicit Plot(const LineChart& chart)
      : chart_(chart), counts_(chart.scale == LineChart::Scale::counts) {
    double most = 0;
    for (const LineChart::Series& series : chart.series) {
      for (const LineChart::Value& value : series.values) most = std::max(most, value.high);
    }
    const double step = most > 0.3 ? 0.1 : 0.05;
    while (ticks_.size() < 2 || ticks_.back() < most) {
      const auto done = static_cast<double>(ticks_.size());
      ticks_.push_back(counts_ ? std::pow(10, done - 1) : step * done);
    }
  }

  std::string label(double y) const {
    return counts_ ? with_commas(std::llround(y)) : fmt::format("{:.0f}%", 100 * y);
  }

  std::string to_svg() const {
    std::string svg =
        fmt::format(R"(<svg class="plot" viewBox="0 0 {} {}" role="img" aria-label="{}">)", kWidth,
                    kHeight, xml_text(chart_.title)) +
        axes();
    for (std::size_t series = 0; series < chart_.series.size(); ++series) svg += line(series);
    return svg + "</svg>\n";
  }

 private:
  double left_of(double x) const {
    return std::lerp(kLeft + 8, kRight,
                     (x - chart_.xs.front()) / (chart_.xs.back() - chart_.xs.front()));
  }
  double top_of(double y) const {
    const auto height = [&](double value) {
      return !counts_ ? value : value < 1 ? 0 : 1 + std::log10(value);
    };
    return std::lerp(kBottom, kTop, height(y) / height(ticks_.back()));
  }

  std::string axes() const {
    std::string svg;
    for (const double y : ticks_) {
      svg += fmt::format(
          R"(<path class="grid" d="M{0} {1:.1f}H{2}"/><text x="{3}" y="{1:.1f}" dy="4" text-anchor="end">{4}</text>)",
          kLeft, top_of(y), kRight, kLeft - 6, label(y));
    }
    constexpr std::string_view kUnder = R"(<text x="{:.1f}" y="{}" text-anchor="middle">{}</text>)";
    for (const double x : chart_.xs) svg += fmt::format(kUnder, left_of(x), kBottom + 18, x);
    return svg + fmt::format(kUnder, (kLeft + kRight) / 2, kBottom + 37, xml_text(chart_.x_title));
  }

  std::string line(std::size_t series) const {
    std::string points;
    std::string marks;
    for (std::size_t i = 0; i < chart_.xs.size(); ++i) {
      const auto& [y, low, high] = chart_.series[series].values[i];
      const double x = left_of(chart_.xs[i]);
      points += fmt::format("{:.1f},{:.1f} ", x, top_of(y));
      if (low < high) {
        marks += fmt::format(R"(<path class="span" d="M{:.1f} {:.1f}V{:.1f}"/>)", x, top_of(low),
                             top_of(high));
      }
      marks += mark(series, x, top_of(y));
    }
    return fmt::format("\n<g class=\"series s{}\"><title>{}</title><polyline points=\"{}\"/>{}</g>",
                       series % kColours, xml_text(chart_.series[series].name), points, marks);
  }

  const LineChart& chart_;
  bool counts_;
  std::vector<double> ticks_;
};

}  // namespace

std::string LineChart::to_html() const {
  const Plot plot(*this);
  std::string table = "<thead><tr><th>" + xml_text(x_title);
  for (const double x : xs) table += fmt::format("<th>{}", x);
  table += "</thead><tbody>\n";
  for (std::size_t i = 0; i < series.size(); ++i) {
    table += fmt::format(R"(<tr><th scope="row">{}{})", key_to(i), xml_text(series[i].name));
    for (const Value& value : series[i].values) table += "<td>" + plot.label(value.y);
    table += "\n";
  }
  return fmt::format(
      "<figure class=\"lines\"><figcaption><b>{}</b></figcaption>\n{}<div "
      "class=\"wide\"><table>{}</tbody></table></div></figure>\n",
      xml_text(title), plot.to_svg(), table);
}

}  // namespace jouseki::report
