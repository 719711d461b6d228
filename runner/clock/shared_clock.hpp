#pragma once

#include <sys/types.h>

#include <cstddef>
#include <cstdint>
#include <string>

#include "base/time.hpp"
#include "runner/clock/vdso/layout.h"
#include "runner/system/files.hpp"

namespace squall::runner {

// The clock that provider processes read in place of the kernel's.
class SharedClock {
 public:
  static constexpr std::size_t total_bytes = CLOCK_CODE_BYTES + sizeof(ClockPage);

  // Throws SetupError, with a short reason, where the system cannot offer one.
  SharedClock();
  SharedClock(const SharedClock&) = delete;
  SharedClock& operator=(const SharedClock&) = delete;
  ~SharedClock();

  // By which this process's descendants can open it.
  std::string path() const;
  static bool is_mapped_by(pid_t process);

  void set_offset(Millis offset);
  // Monotonic nanoseconds, as a provider sees them.
  std::int64_t now() const;
  std::int64_t last_reading(pid_t thread) const;

 private:
  Descriptor memory_;
  ClockPage* page_ = nullptr;
};

}  // namespace squall::runner
