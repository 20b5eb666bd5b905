#include "records/writer.h"

namespace jouseki {

std::unique_ptr<Writer> make_writer(Format format, const Contents& contents, Sink& sink) {
  if (format == Format::hdf5) return make_hdf5_writer(contents, sink);
  if (format == Format::csv) return make_csv_writer(contents, sink);
  if (format == Format::sgf) return make_sgf_writer(contents, sink);
  if (format == Format::lib) return make_renlib_writer(contents, sink);
  return make_list_writer(format, contents.rule.board(), sink);
}

}  // namespace jouseki
