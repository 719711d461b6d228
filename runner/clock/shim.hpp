#pragma once

#include <sys/types.h>

#include <cstdint>
#include <functional>
#include <string>

#include "runner/system/process.hpp"

namespace squall::runner {

class SharedClock;

struct OnClock {
  pid_t id = 0;
  // Of the nanoseconds that are added to this process's monotonic time alone.
  std::uint64_t bias_address = 0;
};

// Starts a program on the SharedClock at `clock_path`. Throws SetupError where that cannot be done.
// `prepare` is as for a Tracee.
OnClock start_on_clock(const std::string& clock_path, const Launch& launch,
                       const std::function<bool()>& prepare);

// Tries every step on a throwaway process. Throws SetupError with the one that the system refuses.
void prove_clock_works(const SharedClock& clock);

}  // namespace squall::runner
