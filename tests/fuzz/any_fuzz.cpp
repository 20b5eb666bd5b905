// Any file: gzip, encodings, and telling the format.
#include "fuzz.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return jouseki::testing::fuzz_request(data, size, [](auto& input, const auto& options) {
    jouseki::importing::read_records(input, options).warnings();
  });
}
