// What the writers of all formats have in common: they take variants in batches.
#pragma once

#include <array>
#include <memory>
#include <string>

#include "export/batch.h"
#include "export/format.h"
#include "io/output_file.h"
#include "jouseki/rule.h"

namespace jouseki::exporting {

// A number for each ending, by its moves.
using CountsByMoves = std::array<std::uint64_t, kMaxMoves + 1>;

// What a file is going to hold.
struct Contents {
  Rule rule;
  std::string selection;  // how its variants were chosen, in words
  bool scored = false;
  CountsByMoves variants{};  // Only HDF5 needs these.
};

class Writer {
 public:
  virtual ~Writer() = default;

  // Takes the endings from the shortest to the longest.
  virtual void write(const Batch& batch) = 0;
  // Writes whatever was held back.
  virtual void finish() {}
};

// The contents and the sink must outlive the writer.
std::unique_ptr<Writer> make_writer(Format format, const Contents& contents, io::OutputFile& file);

// The writers that it chooses among, each in the file of its name.
std::unique_ptr<Writer> make_hdf5_writer(const Contents& contents, io::OutputFile& file);
std::unique_ptr<Writer> make_csv_writer(const Contents& contents, io::OutputFile& file);
std::unique_ptr<Writer> make_list_writer(Format format, Board board, io::OutputFile& file);
std::unique_ptr<Writer> make_sgf_writer(const Contents& contents, io::OutputFile& file);
std::unique_ptr<Writer> make_renlib_writer(const Contents& contents, io::OutputFile& file);

}  // namespace jouseki::exporting
