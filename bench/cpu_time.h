// Processor time, for the programs that measure what one thread spends.
#pragma once

#include <ctime>

// Of the calling thread, in the program and in the kernel.
inline double thread_seconds() {
  timespec now{};
  ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}
