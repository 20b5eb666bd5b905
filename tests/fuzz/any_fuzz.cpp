// Any file: gzip, encodings, and telling the format.
#include "fuzz.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return jouseki::testing::fuzz_request(data, size, [](auto& source, const auto& request) {
    jouseki::read_records(source, request).warnings();
  });
}
