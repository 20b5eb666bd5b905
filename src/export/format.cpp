#include "export/format.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.h"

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

}  // namespace

std::string_view name_of(Format format) {
  return std::ranges::find(kNames, format, &Name::format)->text;
}

std::string format_asked_for(const io::OutputFile& file, const std::optional<std::string>& name) {
  const std::filesystem::path plain = file.is_gzip() ? file.name().stem() : file.name();
  return fold(name.value_or(plain.extension().string().erase(0, 1)));
}

Format choose_format(const io::OutputFile& file, const std::optional<std::string>& name,
                     std::string_view own_format) {
  if (!name && file.is_standard_output()) return Format::pos;
  const auto* found = std::ranges::find(kNames, format_asked_for(file, name), &Name::text);
  if (found != kNames.end()) return found->format;
  const std::string own =
      own_format.empty() ? "" : fmt::format("{}{}, ", name ? "" : ".", own_format);
  if (name) {
    throw InputError(fmt::format("there is no format {}; use {}hdf5, csv, pos, offset, sgf or lib",
                                 quote(*name), own));
  }
  throw InputError(fmt::format(
      "the name {} does not tell the format; end it in {}.h5, .csv, .pos, .offset, .sgf or .lib",
      quote(file.name().filename().string()), own));
}

}  // namespace jouseki::exporting
