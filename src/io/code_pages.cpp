#include "io/code_pages.h"

#include <iconv.h>

#include <array>
#include <cstdint>
#include <optional>

#include "base/text.h"

namespace jouseki::io {
namespace {

// One that the system lacks decodes nothing.
class CodePage {
 public:
  explicit CodePage(const char* name) : converter_(::iconv_open("UTF-8", name)) {}
  CodePage(const CodePage&) = delete;
  CodePage& operator=(const CodePage&) = delete;
  ~CodePage() {
    if (exists()) ::iconv_close(converter_);
  }

  std::optional<std::string> decode(std::string bytes) {
    constexpr std::size_t kMaxGrowth = 3;
    std::string text(kMaxGrowth * bytes.size(), '\0');
    char* from = bytes.data();
    char* to = text.data();
    std::size_t left = bytes.size();
    std::size_t room = text.size();
    if (!exists() || ::iconv(converter_, &from, &left, &to, &room) != 0) return {};
    text.resize(text.size() - room);
    return text;
  }

 private:
  bool exists() const { return reinterpret_cast<std::intptr_t>(converter_) != -1; }

  iconv_t converter_;
};

}  // namespace

std::vector<std::string> possible_texts(std::string_view bytes) {
  std::vector<std::string> texts;
  if (encode_utf8(decode_utf8(bytes)) != bytes) {
    thread_local std::array pages = {CodePage("GBK"),   CodePage("BIG5"),   CodePage("CP932"),
                                     CodePage("CP949"), CodePage("CP1252"), CodePage("CP1251")};
    for (CodePage& page : pages) {
      if (const auto text = page.decode(std::string(bytes))) texts.push_back(*text);
    }
  }
  if (texts.empty()) texts.emplace_back(bytes);
  return texts;
}

}  // namespace jouseki::io
