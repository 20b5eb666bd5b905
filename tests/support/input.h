// An input file from bytes, for tests, fuzzers and benchmarks.
#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <string>
#include <string_view>

#include "io/input_file.h"
#include "jouseki/error.h"

namespace jouseki::testing {

// A file that is only in memory.
class MemoryFile {
 public:
  explicit MemoryFile(std::string_view bytes) : descriptor_(::memfd_create("input", MFD_CLOEXEC)) {
    if (::write(descriptor_, bytes.data(), bytes.size()) != std::ssize(bytes)) {
      throw Error("cannot make a file in memory");
    }
  }
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile() { ::close(descriptor_); }

  // From its start. What this returns may outlive it.
  io::InputFile open(const std::string& name = "text", const std::string& encoding = "") const {
    ::lseek(descriptor_, 0, SEEK_SET);
    return {::dup(descriptor_), name, encoding};
  }

 private:
  int descriptor_;
};

}  // namespace jouseki::testing
