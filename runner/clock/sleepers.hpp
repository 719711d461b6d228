#pragma once

#include <sys/types.h>

#include <cstdint>
#include <optional>
#include <vector>

namespace squall::runner {

class SharedClock;

struct Thread {
  pid_t process = 0;
  pid_t id = 0;
};

// Has a Go thread read the clock again. Its runtime takes this signal for a hint, and no more.
void nudge(const Thread& thread);

// What a look at all of this process's descendants found.
struct Survey {
  // Every thread was asleep when looked at, and none waits for anything that runs in real time.
  bool asleep = false;
  // The providers' threads that sleep with a timeout, and the first of their deadlines, in
  // nanoseconds of the shared clock.
  std::vector<Thread> timed;
  std::optional<std::int64_t> deadline;
};

// The processes below this one.
class Descendants {
 public:
  explicit Descendants(const SharedClock& clock) : clock_(clock) {}

  // Lists them afresh.
  void refresh();
  // It changes whenever any of those listed runs or ends. Much cheaper than a survey.
  std::int64_t cpu_used() const;
  // The thread that the last survey found awake still is.
  bool is_still_busy() const;
  Survey survey();

 private:
  // In this order, they are each the parent of the one before.
  enum class Role : std::uint8_t { provider, shim, terraform, other };

  struct Process {
    pid_t id = 0;
    std::optional<std::size_t> parent;
    Role role = Role::other;
    bool is_above_provider = false;
    bool is_below_terraform = false;
  };

  void assign_roles();
  bool inspect(const Process& process, const Thread& thread, Survey& survey) const;

  const SharedClock& clock_;
  std::vector<Process> processes_;  // parents first
  std::optional<Thread> awake_;
};

}  // namespace squall::runner
