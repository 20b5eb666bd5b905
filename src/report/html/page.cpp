#include "report/html/page.h"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "base/text.h"
#include "jouseki/version.h"

namespace jouseki::report {
namespace {

// The build gives the path and the text of style.css.
constexpr std::array<std::pair<std::string_view, std::string_view>, 1> kStyle = {{
#include "report/files.inc"
}};

}  // namespace

std::string page(std::string_view title, std::string_view header, std::string_view main,
                 std::string_view credit) {
  return fmt::format(
      R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{}</title>
<style>{}</style>
{}<main>
{}</main>
<footer>Made by jouseki {}. {}
&ldquo;Mathematics on Opening Rules&rdquo; (2006).</footer>
</html>
)",
      xml_text(title), kStyle[0].second, header, main, version(), credit);
}

std::string list(const std::vector<std::string>& items, std::string_view tag) {
  std::string html;
  for (const std::string& item : items) html += "<li>" + xml_text(item) + "\n";
  return fmt::format("<{0}>\n{1}</{0}>\n", tag, html);
}

}  // namespace jouseki::report
