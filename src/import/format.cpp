#include "import/format.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <vector>

#include "base/text.h"
#include "base/typed_error.h"
#include "base/units.h"
#include "import/formats/readers.h"

namespace jouseki::importing {
namespace {

// How much of a file holds its first lines.
constexpr std::size_t kStart = 1 << 14;

struct Signs {
  Format format;
  std::string_view name;
  std::string_view extension{};
  std::string_view magic{};
  Mark* mark = nullptr;
};

constexpr std::array kSigns = {
    Signs{Format::renlib, "lib", ".lib", "\xFFRenLib"},
    Signs{Format::sgf, "sgf", ".sgf", "", starts_sgf},
    Signs{Format::rif, "rif", ".rif", "", starts_rif},
    Signs{Format::psq, "psq", ".psq", "", starts_psq},
    Signs{Format::playok, "playok", "", "", starts_playok},
    Signs{Format::csv, "csv", ".csv", "", starts_table},
    Signs{Format::sav, "sav", ".sav", "", starts_sav},
    Signs{Format::list, "list", "", "", starts_list},
    Signs{Format::offset, "offset", ".offset"},
    Signs{Format::xy, "xy"},
    Signs{Format::pos, "pos", ".pos"},
    Signs{Format::binary_pos, "binary-pos"},
    Signs{Format::database, "db", ".db", io::Lz4Decoder::kMagic},
    Signs{Format::hdf5, "hdf5", "", "\x89HDF\r\n\x1A\n"},
};

// Libraries are mostly passed around as ZIP, RAR or 7z.
constexpr std::array<std::string_view, 3> kArchives = {"PK\x03\x04", "Rar!\x1A", "7z\xBC\xAF"};

const Signs* by_magic(std::string_view start) {
  const auto* found = std::ranges::find_if(kSigns, [&](const Signs& signs) {
    return !signs.magic.empty() && start.starts_with(signs.magic);
  });
  return found == kSigns.end() ? nullptr : found;
}

const Signs* by_extension(const std::string& file_name) {
  std::string name = fold(file_name);
  if (name.ends_with(".gz")) name.resize(name.size() - 3);
  const auto* found = std::ranges::find_if(kSigns, [&](const Signs& signs) {
    return !signs.extension.empty() && name.ends_with(signs.extension);
  });
  return found == kSigns.end() ? nullptr : found;
}

// The first line with a mark decides, unless a later one has that of the file's extension.
const Signs* by_first_lines(std::string_view text, const Signs* extension) {
  const bool can_agree = extension != nullptr && extension->mark != nullptr;
  const Signs* first = nullptr;
  for (; !(text = after_all(text, is_space)).empty(); text.remove_prefix(first_line(text).size())) {
    if (can_agree && extension->mark(text)) return extension;
    for (const Signs& signs : kSigns) {
      if (first == nullptr && signs.mark != nullptr && signs.mark(text)) first = &signs;
    }
    if (first != nullptr && !can_agree) break;
  }
  return first;
}

}  // namespace

Format format_named(std::string_view name) {
  const auto* found = std::ranges::find(kSigns, fold(name), &Signs::name);
  if (found != kSigns.end()) return found->format;
  std::vector<std::string_view> names(kSigns.size());
  std::ranges::transform(kSigns, names.begin(), &Signs::name);
  throw InputError(fmt::format("{} is no format that is read; name one of {}", quote(name),
                               fmt::join(names, ", ")));
}

std::string_view name_of(Format format) {
  return std::ranges::find(kSigns, format, &Signs::format)->name;
}

std::optional<Format> format_by_extension(const std::string& file_name) {
  const Signs* signs = by_extension(file_name);
  return signs == nullptr ? std::nullopt : std::optional(signs->format);
}

Format tell_format(io::InputFile& input, std::optional<Format> named) {
  if (named && !names_origin(named)) return *named;
  const std::string text = input.preview_text(kStart);
  const std::string_view start = input.peek(kStart).substr(0, kStart);
  if (const Signs* magic = by_magic(start)) return magic->format;
  if (std::ranges::any_of(kArchives, [&](auto magic) { return start.starts_with(magic); })) {
    throw InputError(input.name() + " is an archive; unpack it first");
  }

  const Signs* extension = by_extension(input.name());
  const std::size_t end_of_text = text.find('\0');
  const bool binary = end_of_text != text.npos && start.find('\0') != start.npos;
  // A binary file's comments are not its lines.
  if (binary && extension != nullptr && extension->mark == nullptr) return extension->format;
  if (const Signs* marked =
          by_first_lines(std::string_view(text).substr(0, end_of_text), extension)) {
    return marked->format;
  }
  if (extension != nullptr && !binary) return extension->format;
  if (start.starts_with(kHeaderlessRenlib) && start.find('\0') != start.npos) return Format::renlib;
  if (!binary) return Format::list;
  throw TypedError(Remedy{Remedy::name_format_or_encoding},
                   fmt::format("{}, byte {}: the file is not text, and has no magic bytes or "
                               "extension of a format that jouseki reads",
                               input.name(), with_commas(start.find('\0'))));
}

}  // namespace jouseki::importing
