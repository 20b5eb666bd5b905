// The formats that variants are written in, and their names.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "io/output_file.h"

namespace jouseki::exporting {

enum class Format { hdf5, csv, pos, offset, sgf, lib };

std::string_view name_of(Format format);

// A name such as "sgf" in lower case, or else the file's extension before any .gz.
std::string format_asked_for(const io::OutputFile& file, const std::optional<std::string>& name);

// The format that is asked for, or else pos for standard output. Throws InputError, whose message
// also names any format that the caller writes by itself.
Format choose_format(const io::OutputFile& file, const std::optional<std::string>& name,
                     std::string_view own_format = "");

// Whether the format gives each variant's row.
constexpr bool has_rows(Format format) { return format == Format::hdf5 || format == Format::csv; }
// Whether lines share their first moves. Such a file is put together in memory.
constexpr bool is_tree(Format format) { return format == Format::sgf || format == Format::lib; }

}  // namespace jouseki::exporting
