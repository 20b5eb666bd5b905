#include "export/formats/writer.h"

namespace jouseki::exporting {

std::unique_ptr<Writer> make_writer(Format format, const Contents& contents, io::OutputFile& file) {
  if (format == Format::hdf5) return make_hdf5_writer(contents, file);
  if (format == Format::csv) return make_csv_writer(contents, file);
  if (format == Format::sgf) return make_sgf_writer(contents, file);
  if (format == Format::lib) return make_renlib_writer(contents, file);
  return make_list_writer(format, contents.rule.board(), file);
}

}  // namespace jouseki::exporting
