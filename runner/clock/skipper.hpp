#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/clock.hpp"
#include "runner/clock/shared_clock.hpp"
#include "runner/clock/sleepers.hpp"

namespace squall {
class HttpServer;
}

namespace squall::runner {

struct Jump {
  Millis from = 0;  // on the scenario's clock
  Millis length = 0;
};

// Moves the clock of the server and of every provider below this process, whenever all of them
// only wait for time to pass.
class Skipper {
 public:
  // Throws SetupError, with a short reason, where that cannot work.
  Skipper(HttpServer& server, const Clock& server_clock, const Supervisor& supervisor, int port);

  const SharedClock& clock() const { return clock_; }

  // Brings the providers' clock up to the server's, which others may have moved.
  void follow_server() { clock_.set_offset(server_clock_.offset()); }

  // Jumps to the next timer, though not past `limit`, if it may; else pauses for some milliseconds.
  std::optional<Jump> advance_or_pause(Millis limit, const Child& step);

 private:
  std::optional<Jump> try_to_jump(Millis limit);

  HttpServer& server_;
  const Clock& server_clock_;
  SharedClock clock_;
  Descendants descendants_;
  std::int64_t last_jump_ = 0;  // real nanoseconds
};

}  // namespace squall::runner
