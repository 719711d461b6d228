#pragma once

#include <cstdint>
#include <functional>

#include "base/time.hpp"

namespace squall::runner {

// Not a std::exception, so that it passes every handler of errors on its way out.
struct Interrupted {
  int signal = 0;
};

// Runs `work` with Ctrl-C and its kin turned into Interrupted, so that destructors clean up.
// Gives its result, or 128 plus the signal.
int run_interruptibly(const std::function<int()>& work);

void throw_if_interrupted();

struct Interruption {
  int signal = 0;
  bool from_terminal = false;  // so the whole foreground group has had it
};
// The latest signal, which is thereby dealt with.
Interruption take_interruption();

// Returns early on a signal, and throws nothing.
void nap(std::int64_t microseconds);
// Throws Interrupted.
void sleep_for(Millis duration);

std::int64_t monotonic_nanoseconds();
inline Millis monotonic_millis() {
  return monotonic_nanoseconds() / 1'000'000;
}

}  // namespace squall::runner
