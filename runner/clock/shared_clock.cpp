#include "runner/clock/shared_clock.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <atomic>

#include "base/text.hpp"
#include "runner/system/interrupt.hpp"

#ifdef __x86_64__
extern "C" const char squall_vdso_image[];
extern "C" const std::size_t squall_vdso_size;
#endif

namespace squall::runner {

namespace {

constexpr const char* shared_clock_name = "squall-clock";

std::string_view stand_in_vdso() {
#ifdef __x86_64__
  return {squall_vdso_image, squall_vdso_size};
#else
  throw SetupError("it needs x86-64");
#endif
}

}  // namespace

SharedClock::SharedClock() : memory_(memfd_create(shared_clock_name, MFD_CLOEXEC)) {
  if (!memory_ || !write_all(memory_.get(), stand_in_vdso()) ||
      ftruncate(memory_.get(), total_bytes) != 0) {
    throw system_failure("make shared memory");
  }
  void* page = mmap(nullptr, sizeof(ClockPage), PROT_READ | PROT_WRITE, MAP_SHARED, memory_.get(),
                    CLOCK_CODE_BYTES);
  if (page == MAP_FAILED) throw system_failure("map shared memory");
  page_ = static_cast<ClockPage*>(page);
}

SharedClock::~SharedClock() {
  munmap(page_, sizeof(ClockPage));
}

std::string SharedClock::path() const {
  return concat("/proc/", getpid(), "/fd/", memory_.get());
}

bool SharedClock::is_mapped_by(pid_t process) {
  return contains(try_read_file(concat("/proc/", process, "/maps")).value_or(""),
                  concat("memfd:", shared_clock_name));
}

void SharedClock::set_offset(Millis offset) {
  std::atomic_ref(page_->offset) = offset * 1'000'000;
}

std::int64_t SharedClock::now() const {
  return monotonic_nanoseconds() + page_->offset;
}

std::int64_t SharedClock::last_reading(pid_t thread) const {
  return std::atomic_ref(page_->last_reading[thread % CLOCK_THREAD_SLOTS]);
}

}  // namespace squall::runner
