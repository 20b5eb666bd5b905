// The formats that variants are written in, and their names.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "io/output_file.h"

namespace jouseki::exporting {

enum class Format { hdf5, csv, pos, offset, sgf, lib };

std::string_view name_of(Format format);

// By a name such as "sgf", or else by the file's extension before any .gz, or else pos for standard
// output. Throws InputError.
Format choose_format(const io::OutputFile& file, const std::optional<std::string>& name);

// Whether the format gives each variant's row.
constexpr bool has_rows(Format format) { return format == Format::hdf5 || format == Format::csv; }
// Whether lines share their first moves. Such a file is put together in memory.
constexpr bool is_tree(Format format) { return format == Format::sgf || format == Format::lib; }

}  // namespace jouseki::exporting
