#include "runner/clock/shim.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/syscall.h>

#include "base/text.hpp"
#include "runner/clock/shared_clock.hpp"
#include "runner/platform/procfs.hpp"
#include "runner/platform/tracee.hpp"

namespace squall::runner {

namespace {

// Gives the address of the bias.
Word put_on_clock(const Tracee& tracee, const Descriptor& clock) {
  constexpr Word writable = PROT_READ | PROT_WRITE;
  const Word file = clock.get();
  const Word base =
      tracee.call(SYS_mmap, {0, CLOCK_BIAS_AT + page_bytes, writable, MAP_PRIVATE | MAP_ANONYMOUS});
  tracee.call(SYS_mmap, {base, SharedClock::total_bytes, writable, MAP_SHARED | MAP_FIXED, file});
  tracee.call(SYS_mprotect, {base, CLOCK_CODE_BYTES, PROT_READ | PROT_EXEC});
  tracee.call(SYS_close, {file});
  tracee.replace_vdso(base);
  return base + CLOCK_BIAS_AT;
}

bool inherit(const Descriptor& file) {
  return fcntl(file.get(), F_SETFD, 0) == 0;
}

}  // namespace

OnClock start_on_clock(const std::string& clock_path, const Launch& launch,
                       const std::function<bool()>& prepare) {
  const Descriptor clock = open_file(clock_path, O_RDWR);
  Tracee tracee(launch, [&] { return inherit(clock) && prepare(); });
  const Word bias_address = put_on_clock(tracee, clock);
  return {tracee.release(), bias_address};
}

void prove_clock_works(const SharedClock& clock) {
  const Descriptor file = open_file(clock.path(), O_RDWR);
  const Tracee tracee({{own_program()}}, [&] { return inherit(file); });
  put_on_clock(tracee, file);
  const pid_t process = tracee.thread().id();
  if (!cpu_nanoseconds(process) || !try_read_file(concat("/proc/", process, "/syscall"))) {
    throw SetupError("/proc does not show what a thread waits for");
  }
}

}  // namespace squall::runner
