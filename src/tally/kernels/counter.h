// Tallies the blocks of a walk, on one thread.
#pragma once

#include "base/isa.h"
#include "jouseki/rule.h"
#include "tally/kernels/gap.h"
#include "tally/kernels/histogram.h"
#include "tally/kernels/span.h"
#include "tally/kernels/symmetry.h"
#include "tally/tally.h"

namespace jouseki::tally {

class Counter {
 public:
  Counter(const Ending& ending, const Properties& by);

  // Adds the variants under a prefix, and returns how many the walk says that they are.
  std::uint64_t add_under(Key prefix, Isa isa);
  Tally tally() const;

 private:
  template <class V>
  void prepare(Stem stem);
  template <class V>
  void add_block(const enumerate::Block& block);
  // The tile has no variant after `width` lanes.
  template <class V>
  void add_tile(const Tile<V>& tile, int width);
  // Puts one variant among `singles_`. It is rare, and too large to inline into every kernel.
  [[gnu::noinline]] Values add_single(const Stones& stones);

  int bin_of(const Values& values) const;
  // The properties that are the threats of the last mover and of the other colour.
  std::pair<Property, Property> threats() const;

  rules::Limits limits_;
  Board board_;
  Tally singles_;  // the variants that are not in the histogram
  bool by_span_;
  bool by_gap_;
  bool by_threats_;
  bool by_symmetry_;

  std::vector<enumerate::Block> blocks_;  // of one stem
  SpanKernel span_;
  GapKernel gap_;
  ThreatKernel threat_;
  SymmetryKernel symmetry_;
  Histogram histogram_;  // of variants with no symmetry, if that is asked for
};

}  // namespace jouseki::tally
