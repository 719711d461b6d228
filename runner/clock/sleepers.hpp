#pragma once

#include <sys/types.h>

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "runner/system/supervisor.hpp"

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
  Descendants(const Supervisor& supervisor, const SharedClock& clock, int server_port)
      : supervisor_(supervisor), clock_(clock), server_port_(server_port) {}

  // Lists them afresh.
  void refresh() { processes_ = supervisor_.processes(); }
  // It changes whenever any of those listed runs or ends. Much cheaper than a survey.
  std::int64_t cpu_used() const;
  // The thread that the last survey found awake still is.
  bool is_still_busy() const;
  Survey survey();

 private:
  bool inspect(Role role, const Thread& thread, Survey& survey) const;
  bool has_other_server();

  const Supervisor& supervisor_;
  const SharedClock& clock_;
  int server_port_;
  std::vector<Supervised> processes_;
  std::map<std::uint64_t, bool> leads_elsewhere_;  // of the providers' sockets, by inode
  std::optional<Thread> awake_;
};

}  // namespace squall::runner
