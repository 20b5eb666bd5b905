#include "run/checkpoint/lock.h"

#include <fcntl.h>

#include <cerrno>

namespace jouseki::run {
namespace {

constexpr std::uint64_t kPresence = 0;
constexpr std::uint64_t kAssembly = 1;
constexpr std::uint64_t kFirstTask = 2;
constexpr std::uint64_t kToTheEnd = 0;

struct flock range(short type, std::uint64_t first, std::uint64_t count) {
  struct flock lock {};
  lock.l_type = type;
  lock.l_whence = SEEK_SET;
  lock.l_start = static_cast<off_t>(first);
  lock.l_len = static_cast<off_t>(count);
  return lock;
}

}  // namespace

RunLock::RunLock(const std::filesystem::path& path) : file_(path, O_RDWR | O_CREAT) {}

bool RunLock::in_use(const std::filesystem::path& path) {
  try {
    const File file(path, O_RDONLY);
    struct flock lock = range(F_WRLCK, kPresence, 1);
    return ::fcntl(file.descriptor(), F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
  } catch (const Error&) {
    return false;
  }
}

bool RunLock::enter() { return set(F_RDLCK, kPresence, 1); }

bool RunLock::take_tasks(std::uint64_t first, std::uint64_t last) {
  return first == last || set(F_WRLCK, kFirstTask + first, last - first);
}

bool RunLock::take_assembly() { return set(F_WRLCK, kAssembly, 1); }

void RunLock::drop_assembly() { set(F_UNLCK, kAssembly, 1); }

bool RunLock::leave_last() {
  return set(F_UNLCK, kPresence, kToTheEnd) && set(F_WRLCK, kPresence, 1);
}

bool RunLock::set(short type, std::uint64_t first, std::uint64_t count) {
  struct flock lock = range(type, first, count);
  if (::fcntl(file_.descriptor(), F_OFD_SETLK, &lock) == 0) return true;
  if (errno == EAGAIN || errno == EACCES || errno == EINTR) return false;
  works_ = false;
  return true;
}

}  // namespace jouseki::run
