#include "export/export.h"

#include <fmt/format.h>
#include <tbb/parallel_for.h>
#include <unistd.h>

#include <algorithm>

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

  throw InputError(fmt::format(
      "that is {}{}, or about {} as {}{}{}.\n"
      "Narrow it with --sample N, --opening NAME, --rows A:B or --moves K{}",
      options.opening != nullptr ? "about " : "", counted(variants, "variant"), format_bytes(bytes),
      name_of(format), format == Format::hdf5 ? " before compression" : "",
      held > 0 ? fmt::format(", and needs {} of memory", format_bytes(memory)) : "",
      fits ? ", or insist with --force" : "; --force cannot help, as this machine has less"));
}

// Turns and reorders each line to start as diagrams show the opening.
void start_with(const Opening& opening, const Ending& ending, Batch& batch) {
  tbb::parallel_for(std::size_t{0}, batch.size(), [&](std::size_t i) {
    const Position line =
        rules::line_through(opening, ending, {ending.board(), batch.line(i)}).value();
    std::ranges::copy(line.moves(), &batch.points[i * batch.moves]);
  });
}

}  // namespace

std::uint64_t export_variants(const RuleOrFile& source, const FilterOptions& options,
                              const Output& output, bool force) {
  const Rule& rule = source.rule();
  if (source.file()) output.check_is_not(*source.file());
  const Filter selection(source, options);
  check_size(rule, options, selection.estimate(), output.format(), force);

  // A result file's rows stay canonical.
  const bool turned = options.opening != nullptr && output.format() != Format::hdf5;
  std::uint64_t variants = 0;
  Contents contents{rule, selection.description(), source.scored()};
  if (output.format() == Format::hdf5) contents.variants = selection.count_by_moves();
  output.write(contents, [&](Writer& writer) {
    selection.for_each([&](Batch& batch) {
      if (turned) start_with(*options.opening, *rule.ending(batch.moves), batch);
      variants += batch.size();
      writer.write(batch);
    });
  });
  return variants;
}

}  // namespace jouseki::exporting
