#include "runner/clock/sleepers.hpp"

#include <linux/futex.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <ctime>

#include "runner/clock/shared_clock.hpp"
#include "runner/system/procfs.hpp"

namespace squall::runner {

namespace {

// With more below it than this, the runner does not look further, and leaves time alone.
constexpr std::size_t most_processes = 256;

// Terraform is not on the clock. When it sleeps for less than this, it is pausing in its own work.
constexpr std::int64_t terraform_pause_nanoseconds = 250'000'000;

struct Wait {
  enum class Kind : std::uint8_t {
    event,    // for something that another thread or process does
    timeout,  // the same, for `nanoseconds` at most
    nap,      // Go's runtime pauses like this only while it has work in hand
    unknown,
  };
  Kind kind = Kind::unknown;
  std::int64_t nanoseconds = 0;
};

Wait wait_with_timespec(pid_t process, unsigned long address) {
  if (address == 0) return {Wait::Kind::event};
  timespec length{};
  const iovec here{&length, sizeof length};
  // NOLINTNEXTLINE(performance-no-int-to-ptr): an address in another process
  const iovec there{reinterpret_cast<void*>(address), sizeof length};
  if (process_vm_readv(process, &here, 1, &there, 1, 0) != sizeof length) return {};
  constexpr std::int64_t longest = 1'000'000'000;  // seconds; keeps sums from overflowing
  return {Wait::Kind::timeout,
          std::min<std::int64_t>(length.tv_sec, longest) * 1'000'000'000 + length.tv_nsec};
}

// Go rounds a timeout down to whole milliseconds.
Wait wait_with_millis(int millis) {
  if (millis < 0) return {Wait::Kind::event};
  return {Wait::Kind::timeout, (std::int64_t{millis} + 1) * 1'000'000};
}

Wait classify_wait(const Thread& thread) {
  const std::optional<SystemCall> call = blocked_call(thread.process, thread.id);
  if (!call) return {};
  const auto& arguments = call->arguments;
  switch (call->number) {
    case SYS_futex:
      if (arguments[3] != 0 && (arguments[1] & FUTEX_CMD_MASK) != FUTEX_WAIT) return {};
      return wait_with_timespec(thread.process, arguments[3]);
#ifdef SYS_epoll_wait
    case SYS_epoll_wait:
#endif
    case SYS_epoll_pwait:
      return wait_with_millis(static_cast<int>(arguments[3]));
    case SYS_nanosleep:
      return {Wait::Kind::nap};
    case SYS_read:
    case SYS_wait4:
    case SYS_waitid:
      return {Wait::Kind::event};
    default:
      return {};
  }
}

}  // namespace

void nudge(const Thread& thread) {
  syscall(SYS_tgkill, thread.process, thread.id, SIGURG);
}

void Descendants::refresh() {
  processes_.clear();
  for (const pid_t child : children_of(getpid())) processes_.push_back({child});
  for (std::size_t index = 0; index < processes_.size() && index < most_processes; ++index) {
    for (const pid_t child : children_of(processes_[index].id))
      processes_.push_back({child, index});
  }
}

std::int64_t Descendants::cpu_used() const {
  std::int64_t total = 0;
  for (const Process& process : processes_) total += cpu_nanoseconds(process.id).value_or(0);
  return total;
}

bool Descendants::is_still_busy() const {
  return awake_ && state_of(awake_->process, awake_->id) == 'R';
}

void Descendants::assign_roles() {
  for (Process& process : processes_) {
    if (!SharedClock::is_mapped_by(process.id)) continue;
    process.role = Role::provider;
    int generation = 1;
    for (auto above = process.parent; above; above = processes_[*above].parent) {
      Process& ancestor = processes_[*above];
      ancestor.is_above_provider = true;
      ancestor.role = std::min(ancestor.role, static_cast<Role>(std::min(generation++, 3)));
    }
  }
  for (Process& process : processes_) {
    if (!process.parent) continue;
    const Process& parent = processes_[*process.parent];
    process.is_below_terraform = parent.is_below_terraform || parent.role == Role::terraform;
  }
}

// Whether the clock may move while this sleeping thread stays as it is.
bool Descendants::inspect(const Process& process, const Thread& thread, Survey& survey) const {
  if (process.role == Role::shim) return true;
  if (process.role == Role::other) {
    if (process.is_above_provider) return true;
    // A provisioner, or a plugin that is not on the clock. The rest of a pipeline may stay.
    return !process.is_below_terraform && classify_wait(thread).kind == Wait::Kind::event;
  }
  const Wait wait = classify_wait(thread);
  if (wait.kind == Wait::Kind::nap) {
    // Go's monitor thread, which would take up to 10 ms to notice that all is idle.
    nudge(thread);
    return false;
  }
  if (process.role == Role::terraform) {
    return wait.kind != Wait::Kind::timeout || wait.nanoseconds > terraform_pause_nanoseconds;
  }
  if (wait.kind == Wait::Kind::timeout) {
    const std::int64_t deadline = clock_.last_reading(thread.id) + wait.nanoseconds;
    survey.timed.push_back(thread);
    survey.deadline = std::min(deadline, survey.deadline.value_or(deadline));
  }
  return wait.kind != Wait::Kind::unknown;
}

Survey Descendants::survey() {
  awake_.reset();
  if (processes_.size() > most_processes) return {};
  std::vector<std::pair<const Process*, Thread>> sleepers;
  // Providers come last, and are the likeliest to be awake.
  for (auto process = processes_.rbegin(); process != processes_.rend(); ++process) {
    for (const pid_t thread : threads_of(process->id)) {
      const char state = state_of(process->id, thread);
      if (state == 'Z') continue;
      if (state != 'S') {
        awake_ = Thread{process->id, thread};
        return {};
      }
      sleepers.push_back({&*process, {process->id, thread}});
    }
  }
  assign_roles();
  Survey survey;
  // With no provider, there is nothing that would see the clock move.
  survey.asleep = std::any_of(processes_.begin(), processes_.end(), [](const Process& process) {
    return process.role == Role::provider;
  });
  if (!survey.asleep) return survey;
  for (const auto& [process, thread] : sleepers) {
    if (!inspect(*process, thread, survey)) survey.asleep = false;
  }
  return survey;
}

}  // namespace squall::runner
