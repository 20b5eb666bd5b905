#include "export/export.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "base/typed_error.h"
#include "base/units.h"
#include "export/formats/tree_writer.h"
#include "rules/belonging.h"

namespace jouseki::exporting {
namespace {

// Averages for the whole 15x15 board. For HDF5 it is the size before compression.
double bytes_per_variant(Format format, int moves) {
  switch (format) {
    case Format::hdf5:
      return moves + 8.0;
    case Format::csv:
      return 3.4 * moves + 12;
    case Format::pos:
      return 2.4 * moves + 1;
    case Format::offset:
      return 5.9 * moves - 1;
    case Format::sgf:
      return 9;
    case Format::lib:
      return 2;
  }
  return 0;
}

double memory_of_machine() {
  return static_cast<double>(::sysconf(_SC_PHYS_PAGES)) *
         static_cast<double>(::sysconf(_SC_PAGESIZE));
}

void check_size(const Rule& rule, const FilterOptions& options, std::uint64_t variants,
                Format format, bool force) {
  const auto lines = static_cast<double>(variants);
  const double bytes = lines * bytes_per_variant(format, options.moves.value_or(rule.moves()));
  // Each line of a tree, and each row of a sample, is held while its list grows or is merged.
  const int held = (is_tree(format) ? 1 : 0) + (options.sample ? 1 : 0);
  const double memory = 2 * lines * TreeWriter::kBytesPerLine * held;
  const bool fits = memory <= memory_of_machine();
  if (fits && (force || std::max(bytes, memory) <= kMaxExportBytes)) return;

  throw TypedError(
      TooLarge{fits},
      fmt::format("that is {}{}, or about {} as {}{}{}", options.opening != nullptr ? "about " : "",
                  counted(variants, "variant"), format_bytes(bytes), name_of(format),
                  format == Format::hdf5 ? " before compression" : "",
                  held > 0 ? fmt::format(", and needs {} of memory", format_bytes(memory)) : ""));
}

// Turns and reorders each line to start as diagrams show the opening.
void start_with(const Opening& opening, const Ending& ending, Batch& batch) {
  for (std::size_t i = 0; i < batch.size(); ++i) {
    const Position line =
        rules::line_through(opening, ending, {ending.board(), batch.line(i)}).value();
    std::ranges::copy(line.moves(), &batch.points[i * batch.moves]);
  }
}

}  // namespace

std::uint64_t export_variants(const RuleOrFile& source, const FilterOptions& options,
                              io::OutputFile& file, Format format, bool force,
                              const OnProgress& on_progress) {
  const Rule& rule = source.rule();
  Filter filter(source, options, on_progress);
  check_size(rule, options, filter.estimate(), format, force);

  Contents contents{rule, source.selection().value_or("all"), source.scored()};
  if (!options.description.empty()) {
    contents.selection =
        (source.selection() ? contents.selection + ", then " : "") + options.description;
  }
  if (format == Format::hdf5) contents.variants = filter.count_by_moves();
  const bool turned = options.opening != nullptr && format != Format::hdf5;  // HDF5 is canonical.
  std::uint64_t variants = 0;
  try {
    const auto writer = make_writer(format, contents, file);
    const auto prepare = [&](Batch& batch) {
      if (turned) start_with(*options.opening, *rule.ending(batch.moves), batch);
      writer->prepare(batch);
    };
    const auto write = [&](const Batch& batch) {
      variants += batch.size();
      writer->write(batch);
    };
    filter.for_each(prepare, write);
    writer->finish();
    file.finish();
  } catch (const PipeClosed&) {
    // As after `| head`: the reader has all that it wants.
  }
  return variants;
}

}  // namespace jouseki::exporting
