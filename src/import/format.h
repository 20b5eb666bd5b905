// The formats that are read, and the one rule that tells which a file is in.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "io/input_file.h"

namespace jouseki::importing {

enum class Format {
  renlib,
  sgf,
  rif,
  psq,
  playok,
  list,
  offset,  // These two also say where pairs of numbers are counted from.
  xy,
  pos,  // Two programs use this name, one for a list and one for binary_pos.
  binary_pos,
  csv,
  sav,
  database,
  hdf5
};

// Takes a name such as "sgf". Throws InputError, and lists the names.
Format format_named(std::string_view name);
std::string_view name_of(Format format);

// The format that the extension stands for, which may be followed by ".gz".
std::optional<Format> format_by_extension(const std::string& file_name);

// Whether the format says only where pairs of numbers are counted from. They may stand in a list or
// in a table, so the rest is still told from each file.
constexpr bool names_origin(std::optional<Format> format) {
  return format == Format::offset || format == Format::xy;
}

// The one that the user named. Otherwise by the file's magic bytes, then by how its first lines
// start, then by its extension. A mark in the middle of a line decides nothing. Nothing is taken
// from the input. Throws InputError for a file that is known to be of no use.
Format tell_format(io::InputFile& input, std::optional<Format> named = {});

}  // namespace jouseki::importing
