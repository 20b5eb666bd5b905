#include "store/result_format.h"

#include "store/checksum.h"
#include "store/hdf5.h"

namespace jouseki {

std::int64_t text_checksum(const hdf5::File& file) {
  std::uint64_t sum = 0;
  for (const char* name : kCheckedTexts) sum = crc64(file.text(name).value_or("") + '\n', sum);
  return static_cast<std::int64_t>(sum);
}

}  // namespace jouseki
