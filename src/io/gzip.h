// Compressing a stream of bytes as gzip, with zlib.
#pragma once

#include <memory>
#include <string>
#include <string_view>

struct z_stream_s;

namespace jouseki::io {

class GzipEncoder {
 public:
  GzipEncoder();

  // What can be written so far, or after the last bytes all the rest.
  std::string encode(std::string_view bytes, bool last = false);

 private:
  std::unique_ptr<z_stream_s, void (*)(z_stream_s*)> stream_;
};

}  // namespace jouseki::io
