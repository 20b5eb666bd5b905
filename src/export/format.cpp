#include "export/format.h"

#include <fmt/format.h>

#include <array>

#include "base/text.h"
#include "jouseki/error.h"

namespace jouseki::exporting {
namespace {

struct Name {
  std::string_view text;
  Format format;
};

// Each serves as a name and as an extension. A format's first is its own.
constexpr std::array<Name, 9> kNames = {{{"hdf5", Format::hdf5},
                                         {"h5", Format::hdf5},
                                         {"csv", Format::csv},
                                         {"pos", Format::pos},
                                         {"txt", Format::pos},
                                         {"offset", Format::offset},
                                         {"sgf", Format::sgf},
                                         {"lib", Format::lib},
                                         {"renlib", Format::lib}}};

std::optional<Format> look_up(std::string_view text) {
  for (const Name& name : kNames) {
    if (name.text == fold(text)) return name.format;
  }
  return {};
}

}  // namespace

std::string_view name_of(Format format) {
  for (const Name& name : kNames) {
    if (name.format == format) return name.text;
  }
  return {};
}

Format choose_format(const io::OutputFile& file, const std::optional<std::string>& name) {
  if (!name && file.is_standard_output()) return Format::pos;
  const auto format = look_up(name.value_or(file.name().extension().string().erase(0, 1)));
  if (format) return *format;
  if (name) {
    throw InputError(
        fmt::format("there is no format {}; use hdf5, csv, pos, offset, sgf or lib", quote(*name)));
  }
  throw InputError(fmt::format(
      "the name {} does not tell the format; end it in .h5, .csv, .pos, .offset, .sgf or .lib",
      quote(file.name().filename().string())));
}

}  // namespace jouseki::exporting
