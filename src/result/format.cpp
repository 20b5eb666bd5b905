#include "result/format.h"

#include "result/checksum.h"
#include "result/hdf5.h"

namespace jouseki::result {

std::int64_t text_checksum(const hdf5::File& file) {
  std::uint64_t sum = 0;
  for (const char* name : kCheckedTexts) sum = crc64(file.text(name).value_or("") + '\n', sum);
  return static_cast<std::int64_t>(sum);
}

}  // namespace jouseki::result
