// The yardstick of scripts/bench: counts a rule one position at a time, and stores nothing.
//
//   plain_enumerator THREADS SIDE...
#include <tbb/global_control.h>

#include <iostream>
#include <numeric>
#include <string>

#include "enumerate/prefixes.h"
#include "support/plain.h"

int main(int argc, char** argv) try {
  using namespace jouseki;
  const std::vector<std::string> words(argv, argv + argc);
  const tbb::global_control threads(tbb::global_control::max_allowed_parallelism,
                                    std::stoi(words.at(1)));
  std::vector<int> sides;
  for (int i = 2; i < argc; ++i) sides.push_back(std::stoi(words[i]));
  const Ending ending(sides);
  const auto counts = testing::count_under_plainly(
      ending, enumerate::list_prefixes(
                  ending, enumerate::deepest_within(ending, enumerate::kUsualPrefixes)));
  std::cout << std::accumulate(counts.begin(), counts.end(), std::uint64_t{0}) << '\n';
} catch (const std::exception& error) {
  std::cerr << "usage: plain_enumerator THREADS SIDE... (" << error.what() << ")\n";
  return 2;
}
