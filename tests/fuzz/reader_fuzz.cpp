// One reader, which the build names in JOUSEKI_READER.
#include "fuzz.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return jouseki::testing::fuzz(data, size, jouseki::importing::JOUSEKI_READER);
}
