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

void put_on_clock(const Tracee& tracee, const Descriptor& clock) {
  const Word file = clock.get();
  const Word base = tracee.call(
      SYS_mmap, {0, SharedClock::total_bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file});
  tracee.call(SYS_mprotect, {base, CLOCK_CODE_BYTES, PROT_READ | PROT_EXEC});
  tracee.call(SYS_close, {file});
  tracee.replace_vdso(base);
}

std::function<bool()> inheriting(const Descriptor& file) {
  return [&file] { return fcntl(file.get(), F_SETFD, 0) == 0; };
}

}  // namespace

pid_t start_on_clock(const std::string& clock_path, const Launch& launch) {
  const Descriptor clock = open_file(clock_path, O_RDWR);
  Tracee tracee(launch, inheriting(clock));
  put_on_clock(tracee, clock);
  return tracee.release();
}

void prove_clock_works(const SharedClock& clock) {
  const Descriptor file = open_file(clock.path(), O_RDWR);
  const Tracee tracee({{own_program()}}, inheriting(file));
  put_on_clock(tracee, file);
  const pid_t process = tracee.thread().id();
  if (!cpu_nanoseconds(process) || !try_read_file(concat("/proc/", process, "/syscall"))) {
    throw SetupError("/proc does not show what a thread waits for");
  }
}

}  // namespace squall::runner
