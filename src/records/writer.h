// What the writers of all formats have in common: they take variants in batches.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "jouseki/rule.h"
#include "records/format.h"
#include "records/sink.h"

namespace jouseki {

// Some variants of one ending, in row order.
struct Batch {
  // A usual size: large enough to amortise a call, and small enough to stay in the cache.
  static constexpr std::size_t kRows = 1 << 14;

  int moves = 1;
  std::vector<Point> points;         // line after line
  std::vector<std::uint64_t> rows;   // may be left out unless has_rows(format)
  std::vector<std::int32_t> scores;  // only if the contents are scored

  std::size_t size() const { return points.size() / moves; }
  std::span<const Point> line(std::size_t i) const { return {&points[i * moves], 1UL * moves}; }
  void add(const Position& line) {
    points.insert(points.end(), line.moves().begin(), line.moves().end());
  }
};

// What a file is going to hold.
struct Contents {
  Rule rule;
  std::string selection;  // how its variants were chosen, in words
  bool scored = false;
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
std::unique_ptr<Writer> make_writer(Format format, const Contents& contents, Sink& sink);

// The writers that it chooses among, each in the file of its name.
std::unique_ptr<Writer> make_csv_writer(const Contents& contents, Sink& sink);
std::unique_ptr<Writer> make_list_writer(Format format, Board board, Sink& sink);
std::unique_ptr<Writer> make_sgf_writer(const Contents& contents, Sink& sink);
std::unique_ptr<Writer> make_renlib_writer(const Contents& contents, Sink& sink);

}  // namespace jouseki
