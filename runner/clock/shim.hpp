#pragma once

#include <string>

#include "runner/system/process.hpp"

namespace squall::runner {

class SharedClock;

// Starts a program on the SharedClock at `clock_path`. Throws SetupError where that cannot be done.
pid_t start_on_clock(const std::string& clock_path, const Launch& launch);

// Tries every step on a throwaway process. Throws SetupError with the one that the system refuses.
void prove_clock_works(const SharedClock& clock);

}  // namespace squall::runner
