// Any file: gzip, encodings, and telling the format.
#include "fuzz.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return jouseki::testing::fuzz_with_options(
      data, size, [](auto& input, const auto& options, const auto& visit) {
        jouseki::importing::read_games(input, options, visit).warnings();
      });
}
