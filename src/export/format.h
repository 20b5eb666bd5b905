// The formats that variants are written in, and their names.
#pragma once

#include <filesystem>
#include <string_view>

namespace jouseki::exporting {

enum class Format { hdf5, csv, pos, offset, sgf, lib };

std::string_view name_of(Format format);

// Finds a name such as "sgf". Throws InputError.
Format find_format(std::string_view name);
// The format that a file's extension stands for. Throws InputError.
Format format_of_extension(const std::filesystem::path& file);

// Whether the format gives each variant's row.
constexpr bool has_rows(Format format) { return format == Format::hdf5 || format == Format::csv; }
// Whether lines share their first moves. Such a file is put together in memory.
constexpr bool is_tree(Format format) { return format == Format::sgf || format == Format::lib; }

}  // namespace jouseki::exporting
