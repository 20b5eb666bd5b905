#include "export/output.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "rows/indexing.h"
#include "rows/row_index.h"

namespace jouseki::exporting {
namespace {

Format choose_format(const std::filesystem::path& file, const std::optional<std::string>& name) {
  if (name) return find_format(*name);
  return file == io::kStandardOutput ? Format::pos : format_of_extension(file);
}

// Requires ascending keys of the ending's variants.
void write_ending(const Ending& ending, std::span<const Key> keys, bool numbered, Writer& writer) {
  std::vector<std::uint64_t> rows;
  if (numbered) rows = rows::RowIndex(ending).rows_of(keys);
  for (std::size_t first = 0; first < keys.size(); first += Batch::kRows) {
    Batch batch;
    batch.moves = ending.moves();
    for (std::size_t i = first; i < std::min(keys.size(), first + Batch::kRows); ++i) {
      batch.add(ending.in_move_order(Position::from_key(keys[i], ending.board())));
      if (numbered) batch.rows.push_back(rows[i]);
    }
    writer.write(batch);
  }
}

}  // namespace

Output::Output(const std::string& file, const std::optional<std::string>& format)
    : path_(io::OutputFile::is_standard_output(file) ? io::kStandardOutput : file),
      format_(choose_format(path_, format)) {
  io::OutputFile::check(path_);
}

void Output::check(const Rule& rule) const {
  for (const Ending& ending : rule.endings()) {
    if (has_rows(format_) && !rows::quick_to_index(ending)) {
      throw InputError(fmt::format(
          "{} gives each variant's row, and {} has too many to number here; write pos, sgf or lib",
          name_of(format_), ending.to_string()));
    }
  }
}

void Output::check_is_not(const std::filesystem::path& input) const {
  io::OutputFile::check_is_not(path_, input);
}

void Output::write(const Rule& rule, std::vector<Key> variants,
                   const std::string& selection) const {
  check(rule);
  std::ranges::sort(variants, {}, [](Key key) { return std::pair(stones_in(key), key); });
  variants.erase(std::unique(variants.begin(), variants.end()), variants.end());
  Contents contents{rule, selection};
  for (const Key key : variants) ++contents.variants[stones_in(key)];
  write(contents, [&](Writer& writer) {
    for (const Ending& ending : rule.endings()) {
      const std::span keys(std::ranges::lower_bound(variants, ending.moves(), {}, stones_in),
                           std::ranges::upper_bound(variants, ending.moves(), {}, stones_in));
      if (!keys.empty()) write_ending(ending, keys, has_rows(format_), writer);
    }
  });
}

void Output::write(const Contents& contents, const std::function<void(Writer&)>& fill) const {
  try {
    io::OutputFile file(path_);
    const auto writer = make_writer(format_, contents, file);
    fill(*writer);
    writer->finish();
    file.finish();
  } catch (const io::PipeClosed&) {
    // As after `| head`: the reader has all that it wants.
  }
}

}  // namespace jouseki::exporting
