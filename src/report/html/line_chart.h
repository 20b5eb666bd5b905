// A line chart as SVG, with the same figures in a table under it.
#pragma once

#include <string>
#include <vector>

namespace jouseki::report {

struct LineChart {
  struct Value {
    double y;
    double low = y;  // of its interval
    double high = y;
  };
  struct Series {
    std::string name;
    std::vector<Value> values;  // one for each x
  };
  enum class Scale { counts, shares };  // Counts are on a logarithmic scale, with 0 below 1.

  std::string title;
  std::string x_title;
  std::vector<double> xs;  // ascending, at least two
  Scale scale;
  std::vector<Series> series{};

  // A <figure>. Series differ in their colour, dashes and marks, so it can be printed in grey.
  std::string to_html() const;
};

}  // namespace jouseki::report
