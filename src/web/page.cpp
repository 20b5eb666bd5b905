#include "web/page.h"

#include <fmt/format.h>

#include <array>
#include <initializer_list>

#include "base/text.h"
#include "io/gzip.h"

namespace jouseki::web {
namespace {

struct EmbeddedFile {
  std::string_view path;  // from this folder
  std::string_view text;
};

// The build lists every script and style sheet of this layer.
constexpr auto kFiles = std::to_array<EmbeddedFile>({
#include "web/files.inc"
});

// It has no character that is special in a URL, in JSON or in HTML.
std::string data_url(std::string_view script) {
  std::string url = "data:text/javascript;charset=utf-8,";
  for (const char c : script) {
    const bool is_plain = is_letter_or_digit(c) || is_among(" ()[]{}.,:;=+-*/_")(c);
    url += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return url;
}

std::string in_base64(std::string_view bytes) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  unsigned bits = 0;
  int waiting = 0;
  for (const unsigned char byte : bytes) {
    bits = bits << 8 | byte;
    for (waiting += 8; waiting >= 6; waiting -= 6) text += kDigits[bits >> (waiting - 6) & 63];
  }
  if (waiting > 0) text += kDigits[bits << (6 - waiting) & 63];
  return text.append((4 - text.size() % 4) % 4, '=');
}

struct Page {
  std::string_view title;
  std::initializer_list<std::string_view> folders;  // whose files it needs
  std::string_view main;                            // the module that starts it
  std::string_view connect;                         // what it may send requests to
  std::string data = "null";  // JSON that has no "<", which could end its element
};

// An import map lets the modules import each other by name, with no bundler and no other file.
// Trusted types make the browser refuse to read any string as markup.
std::string html_of(const Page& page) {
  std::string style;
  std::string imports;
  for (const std::string_view folder : page.folders) {
    for (const auto& [path, text] : kFiles) {
      if (!path.starts_with(folder)) continue;
      if (path.ends_with(".css")) {
        style += text;
      } else {
        imports += fmt::format("{}\n\"jouseki/{}\": \"{}\"", imports.empty() ? "" : ",", path,
                               data_url(text));
      }
    }
  }
  return fmt::format(
      R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:;
  style-src 'unsafe-inline'; script-src 'unsafe-inline' data:; connect-src {};
  base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'">
<title>{}</title>
<link rel="icon" href="data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'
  viewBox='0 0 2 2'%3E%3Ccircle cx='1' cy='1' r='1'/%3E%3C/svg%3E">
<style>{}</style>
<div id="page"><p>This page needs a web browser that runs scripts. If you see it in a preview,
open the file in a browser.</div>
<script type="application/json" id="data">{}</script>
<script type="importmap">{{"imports": {{{}}}}}</script>
<script type="module">import "jouseki/{}";</script>
</html>
)",
      page.connect, xml_text(page.title), style, page.data, imports, page.main);
}

}  // namespace

std::string explorer_page() {
  return html_of({"jouseki", {"shared/", "trainer/", "explorer/"}, "explorer/main.js", "'self'"});
}

// As gzip in Base64, the course takes a third of the room.
std::string trainer_page(std::string_view title, std::string_view course) {
  const std::string packed = '"' + in_base64(io::GzipEncoder().encode(course, true)) + '"';
  return html_of({title, {"shared/", "trainer/"}, "trainer/main.js", "'none'", packed});
}

}  // namespace jouseki::web
