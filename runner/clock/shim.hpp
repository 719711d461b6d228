#pragma once

#include <string>
#include <vector>

namespace squall::runner {

class SharedClock;

// Runs a program on the SharedClock at `clock_path`, and gives its exit code. Where that cannot be
// done, the program runs on the kernel's clock, and the Skipper then leaves time alone.
int run_on_clock(const std::string& clock_path, std::vector<std::string> command);

// Tries every step on a throwaway process. Throws SetupError with the one that the system refuses.
void prove_clock_works(const SharedClock& clock);

}  // namespace squall::runner
